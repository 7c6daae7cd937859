#include "core/io/disk_cache.h"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

namespace fieldscope {
namespace {

class DiskCaches : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::filesystem::path folder = testing::TempDir() + "fieldscope-cache-" + std::to_string(std::random_device()());
  std::string code{"\177ELF\0\1\2 and more", 16};
};

TEST_F(DiskCaches, GiveBackWhatWasKeptUnderTheSameKey) {
  DiskCache(folder).keep("key", {code});
  EXPECT_EQ(DiskCache(folder).find("key"), code);
  EXPECT_FALSE(DiskCache(folder).find("other key"));
}

TEST_F(DiskCaches, IgnoreAFileThatIsCutShortOrChanged) {
  const DiskCache cache(folder);
  cache.keep("key", {code});
  const std::filesystem::path file = std::filesystem::directory_iterator(folder)->path();
  for (auto size = static_cast<long>(std::filesystem::file_size(file)); size-- > 0;) {
    cache.keep("key", {code});
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(size).put('#');
    EXPECT_FALSE(cache.find("key")) << "changed at " << size;
    std::filesystem::resize_file(file, size);
    EXPECT_FALSE(cache.find("key")) << "cut at " << size;
  }
}

TEST_F(DiskCaches, IgnoreAFolderThatCannotBeMade) {
  std::ofstream(folder) << "a file is in the way";
  const DiskCache cache(folder / "kernels");
  cache.keep("key", {code});
  EXPECT_FALSE(cache.find("key"));
}

TEST_F(DiskCaches, StopGrowing) {
  const DiskCache cache(folder);
  for (size_t number = 0; number < DiskCache::most_files + 5; ++number) cache.keep(std::to_string(number), {code});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), DiskCache::most_files);
}

}  // namespace
}  // namespace fieldscope
