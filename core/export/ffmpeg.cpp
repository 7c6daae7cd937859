#include "core/export/ffmpeg.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

// Software first: it takes any size, and is the same on every machine.
constexpr auto encoders = std::to_array<std::string_view>({best_encoder, "libopenh264", "h264_nvenc", "h264_qsv",
                                                           "h264_amf", "h264_mf", "h264_videotoolbox", "h264_v4l2m2m"});

std::string ffmpeg_program() {
  if (const char* chosen = std::getenv("FIELDSCOPE_FFMPEG"); chosen != nullptr && chosen[0] != 0) return chosen;
  const std::filesystem::path bundled = library_folder() / "../bin/ffmpeg";
  return std::filesystem::exists(bundled) ? bundled.string() : "ffmpeg";
}

// The word FILE among the options stands for `file`.
ChildProcess start_ffmpeg(const std::string& options, const std::filesystem::path& file = {}) {
  std::vector<std::string> arguments{ffmpeg_program(), "-hide_banner", "-loglevel", "error", "-y"};
  for (const std::string_view option : split(options, ' ')) {
    // With the prefix, no name is taken for an option or an address.
    arguments.push_back(option == "FILE" ? "file:" + file.string() : std::string(option));
  }
  try {
    return ChildProcess(arguments);
  } catch (const MissingCapability& error) {
    throw MissingCapability(std::string(error.what()) + ". MP4 needs ffmpeg on PATH; a folder of PNG frames does not");
  }
}

// For frames that come on the standard input.
std::string encoding_options(const Video& video, std::string_view encoder) {
  // Players differ in what they assume of a file that does not name its colours.
  constexpr const char* colours =
      "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
  // Only x264 can hold a quality. A fractal is all detail, and needs several times the rate of a film.
  constexpr double bits_a_pixel = 0.5, least_rate = 2e6, most_rate = 2e8;
  const double rate = std::clamp(bits_a_pixel * double(video.size.pixels()) * video.fps, least_rate, most_rate);
  return std::format("-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0 -vf {} -c:v {} {}",
                     video.size.width, video.size.height, video.fps, colours, encoder,
                     encoder == best_encoder ? "-crf 18" : std::format("-b:v {:.0f}", rate));
}

// In ffmpeg's list of checksums, which has a line for each frame. 0 if they are of another size than the video's.
int count_frames(const std::filesystem::path& path, const Video& video, const std::string& how) {
  const std::string list =
      start_ffmpeg("-nostdin -xerror -err_detect explode -f mp4 -i FILE " + how + "-f framecrc pipe:1", path).finish();
  if (list.find(std::format("#dimensions 0: {}x{}", video.size.width, video.size.height)) == std::string::npos)
    return 0;
  return int(std::ranges::count_if(split(list, '\n'), [](std::string_view line) { return line.starts_with("0,"); }));
}

std::string quoted_for_concat(const std::string& text) {
  std::string quoted = "'";
  for (const char character : text) character == '\'' ? quoted += "'\\''" : quoted += character;
  return quoted + "'";
}

}  // namespace

// Being listed is not enough: an encoder may lack its library or its hardware, or refuse the size.
std::string_view choose_encoder(const Video& video) {
  const std::string black(video.size.pixels() * sizeof(Rgba), 0);
  std::string first_failure;
  for (const std::string_view encoder : encoders) {
    ChildProcess trial = start_ffmpeg(encoding_options(video, encoder) + " -f null -");
    try {
      trial.write(black);
      trial.finish();
      return encoder;
    } catch (const MissingCapability& error) {
      if (was_interrupted()) throw;
      if (first_failure.empty()) first_failure = error.what();
    }
  }
  throw MissingCapability(std::format(
      "this ffmpeg has no H.264 encoder that works at {}x{} (tried {}). Install one with libx264, or save a folder of "
      "PNG frames. {}",
      video.size.width, video.size.height, listed(encoders), first_failure));
}

void encode_clip(const Clip& clip, const Video& video, std::string_view encoder,
                 const std::function<std::span<const Rgba>(int)>& frame) {
  ChildProcess ffmpeg = start_ffmpeg(encoding_options(video, encoder) + " -f mp4 FILE", clip.path);
  for (int number = 0; number < clip.frame_count; ++number) {
    const std::span<const Rgba> pixels = frame(number);
    ffmpeg.write({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
  }
  ffmpeg.finish();
}

bool decodes_whole(const Clip& clip, const Video& video) {
  try {
    return count_frames(clip.path, video, "") == clip.frame_count;
  } catch (const MissingCapability&) {
    return false;
  }
}

void join_clips(const std::vector<Clip>& clips, const Video& video, const std::filesystem::path& joined) {
  ChildProcess ffmpeg = start_ffmpeg(
      "-f concat -safe 0 -protocol_whitelist file,pipe -i pipe:0 -c copy -movflags +faststart -f mp4 FILE", joined);
  // A clip's own length is rounded to a millisecond, which would add up.
  const auto microseconds = [&](long long frames) { return frames * 1'000'000 / video.fps; };
  long long done = 0;
  for (const Clip& clip : clips) {
    ffmpeg.write(std::format("file {}\nduration {}us\n", quoted_for_concat("file:" + clip.path.string()),
                             microseconds(done + clip.frame_count) - microseconds(done)));
    done += clip.frame_count;
  }
  ffmpeg.finish();
  // At a clip that it cannot read, ffmpeg stops, and reports success.
  if (const int count = count_frames(joined, video, "-c copy "); count != video.frame_count()) {
    throw MissingCapability(std::format("ffmpeg joined {} of the {} frames. The clips are kept, so run this again",
                                        count, video.frame_count()));
  }
}

}  // namespace fieldscope
