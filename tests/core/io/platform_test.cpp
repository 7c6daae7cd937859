#include "core/base/platform.h"

#include <gmock/gmock.h>

#include <random>

#include "core/base/error.h"
#include "core/files/open_file.h"
#include "core/io/output_file.h"

namespace fieldscope {
namespace {

class Platform : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
      found.push_back(entry.path().filename().string());
    return found;
  }

  std::filesystem::path folder = testing::TempDir() + "fieldscope Größe 図 " + std::to_string(std::random_device()());
};

TEST_F(Platform, AFileIsReplacedWholeOrNotAtAll) {
  const OutputFile file(folder / "Ж🌀.txt");
  file.write({"old"});
  file.write({"new\n\x1A\r\n"});
  const auto fail_halfway = [](const ByteSink& append) {
    append("half");
    throw BadInput("no more");
  };
  EXPECT_THROW(file.stream(fail_halfway), BadInput);
  EXPECT_EQ(read_text_file(file.path()), "new\n\x1A\r\n");
  EXPECT_THAT(names(), testing::ElementsAre("Ж🌀.txt"));
}

TEST_F(Platform, AnyTextCanNameAFile) {
  for (const char* text : {"z/2", R"(a\b: |z|*"c" <?>)", "nul", "COM1.old"}) {
    const std::string name = as_file_name(text) + ".toml";
    OutputFile(folder / name).write({text});
    EXPECT_THAT(names(), testing::Contains(name));
    EXPECT_EQ(read_text_file(folder / name), text);
  }
}

TEST_F(Platform, ALockHasOneHolderWhoMayRemoveItsFile) {
  std::optional<FileLock> first(folder / "lock");
  EXPECT_TRUE(first->is_held());
  EXPECT_FALSE(FileLock(folder / "lock").is_held());
  first.emplace(folder / "lock");
  EXPECT_TRUE(first->is_held());
  std::filesystem::remove(folder / "lock");
  first.reset();
  EXPECT_THAT(names(), testing::IsEmpty());
}

TEST_F(Platform, TheUsersFoldersAreAbsolute) {
  for (const auto& path : {home_folder(), user_data_folder(), user_state_folder(), user_cache_folder()})
    EXPECT_TRUE(path.is_absolute()) << path;
  EXPECT_EQ(typed_path("~/a"), home_folder() / "a");
}

TEST_F(Platform, AMissingProgramIsNamed) {
  EXPECT_THAT([] { ChildProcess({"no such program"}); },
              testing::ThrowsMessage<MissingCapability>(testing::HasSubstr("cannot start no such program: ")));
}

}  // namespace
}  // namespace fieldscope
