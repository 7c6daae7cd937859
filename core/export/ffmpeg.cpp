#include "core/export/ffmpeg.h"

#include <format>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

ChildProcess start_ffmpeg(const std::string& options, const std::filesystem::path& output) {
  const std::filesystem::path bundled = library_folder() / "../bin/ffmpeg";
  std::vector<std::string> arguments{std::filesystem::exists(bundled) ? bundled.string() : "ffmpeg"};
  const std::string all_options = "-hide_banner -loglevel error -y " + options + " -f mp4";
  for (const std::string_view option : split(all_options, ' ')) arguments.emplace_back(option);
  arguments.push_back("file:" + output.string());  // So that no name is taken for an option or an address.
  try {
    return ChildProcess(arguments);
  } catch (const MissingCapability& error) {
    throw MissingCapability(std::string(error.what()) + ". MP4 needs ffmpeg on PATH; a folder of PNG frames does not");
  }
}

std::string quoted_for_concat(const std::string& text) {
  std::string quoted = "'";
  for (const char character : text) character == '\'' ? quoted += "'\\''" : quoted += character;
  return quoted + "'";
}

}  // namespace

void encode_clip(const Clip& clip, const Video& video, const std::function<std::span<const Rgba>(int)>& frame) {
  // Players differ in what they assume of a file that does not name its colours.
  constexpr const char* colours =
      "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
  ChildProcess ffmpeg = start_ffmpeg(
      std::format(
          "-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0 -vf {} -c:v libx264 -crf 18",
          video.size.width, video.size.height, video.fps, colours),
      clip.path);
  for (int number = 0; number < clip.frame_count; ++number) {
    const std::span<const Rgba> pixels = frame(number);
    ffmpeg.write({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
  }
  ffmpeg.finish();
}

void join_clips(const std::vector<Clip>& clips, const Video& video, const std::filesystem::path& joined) {
  ChildProcess ffmpeg =
      start_ffmpeg("-f concat -safe 0 -protocol_whitelist file,pipe -i pipe:0 -c copy -movflags +faststart", joined);
  // A clip's own length is rounded to a millisecond, which would add up.
  const auto microseconds = [&](long long frames) { return frames * 1'000'000 / video.fps; };
  long long done = 0;
  for (const Clip& clip : clips) {
    ffmpeg.write(std::format("file {}\nduration {}us\n", quoted_for_concat("file:" + clip.path.string()),
                             microseconds(done + clip.frame_count) - microseconds(done)));
    done += clip.frame_count;
  }
  ffmpeg.finish();
}

}  // namespace fieldscope
