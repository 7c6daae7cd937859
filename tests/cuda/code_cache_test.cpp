#include "cuda/code_cache.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "core/render/kernel.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

class CodeCaches : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  fs::path folder = testing::TempDir() + "fieldscope-cache-" + std::to_string(std::random_device()());
  std::string code{"\177ELF\0\1\2 and more", 16};
};

TEST_F(CodeCaches, GiveBackWhatWasKeptUnderTheSameKey) {
  CodeCache(folder).keep("key", code);
  EXPECT_EQ(CodeCache(folder).find("key"), code);
  EXPECT_FALSE(CodeCache(folder).find("other key"));
}

TEST_F(CodeCaches, IgnoreAFileThatIsCutShortOrChanged) {
  const CodeCache cache(folder);
  cache.keep("key", code);
  const fs::path file = fs::directory_iterator(folder)->path();
  for (auto size = static_cast<long>(fs::file_size(file)); size-- > 0;) {
    cache.keep("key", code);
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(size).put('#');
    EXPECT_FALSE(cache.find("key")) << "changed at " << size;
    fs::resize_file(file, size);
    EXPECT_FALSE(cache.find("key")) << "cut at " << size;
  }
}

TEST_F(CodeCaches, IgnoreAFolderThatCannotBeMade) {
  std::ofstream(folder) << "a file is in the way";
  const CodeCache cache(folder / "kernels");
  cache.keep("key", code);
  EXPECT_FALSE(cache.find("key"));
}

TEST_F(CodeCaches, StopGrowing) {
  const CodeCache cache(folder);
  for (size_t number = 0; number < CodeCache::most_files + 5; ++number) cache.keep(std::to_string(number), code);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), CodeCache::most_files);
}

FS_BACKEND_SUITE(Compiler);

TEST_P(Compiler, AFailureIsReportedOnlyWhileItsFormulaIsInUse) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  Kernel broken = backend().compile("int broken = undeclared;");
  backend().wait_for_compiler();
  EXPECT_FALSE(broken.is_ready());
  EXPECT_THAT(backend().compiler_problem(), testing::HasSubstr("undeclared"));
  broken = {};
  EXPECT_EQ(backend().compiler_problem(), "");
  backend().set_code_cache("");  // Forgets it altogether.
}

}  // namespace
}  // namespace fieldscope
