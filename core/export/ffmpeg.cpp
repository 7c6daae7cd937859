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
constexpr auto h264_encoders =
    std::to_array<std::string_view>({best_encoder, "libopenh264", "h264_nvenc", "h264_qsv", "h264_amf", "h264_mf",
                                     "h264_videotoolbox", "h264_v4l2m2m"});
constexpr std::string_view webm_encoder = "libvpx-vp9", lossless_encoder = "png";

std::string ffmpeg_program() {
  if (const char* chosen = std::getenv("FIELDSCOPE_FFMPEG"); chosen != nullptr && chosen[0] != 0) return chosen;
  const std::filesystem::path bundled = library_folder() / "../bin/ffmpeg";
  return std::filesystem::exists(bundled) ? bundled.string() : "ffmpeg";
}

// Each word FILE among the options stands for the next of `files`.
ChildProcess start_ffmpeg(const std::string& options, std::initializer_list<std::filesystem::path> files = {}) {
  const std::filesystem::path* file = files.begin();
  std::vector<std::string> arguments{ffmpeg_program(), "-hide_banner", "-loglevel", "error", "-y"};
  for (const std::string_view option : split(options, ' ')) {
    // With the prefix, no name is taken for an option or an address.
    arguments.push_back(option == "FILE" ? "file:" + (file++)->string() : std::string(option));
  }
  try {
    return ChildProcess(arguments);
  } catch (const MissingCapability& error) {
    throw MissingCapability(std::string(error.what()) +
                            ". A video file needs ffmpeg on PATH; a folder of PNG frames does not");
  }
}

// For frames that come on the standard input.
std::string encoding_options(const Video& video, std::string_view encoder) {
  const std::string input = std::format("-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0",
                                        video.size.width, video.size.height, video.fps);
  if (encoder == lossless_encoder) return input + " -pix_fmt rgb24 -c:v png -compression_level 1";
  // Players differ in what they assume of a file that does not name its colours.
  constexpr const char* colours =
      "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
  // Only x264 and VP9 can hold a quality. A fractal is all detail, and needs several times the rate of a film.
  constexpr double bits_a_pixel = 0.5, least_rate = 2e6, most_rate = 2e8;
  const double rate = std::clamp(bits_a_pixel * double(video.size.pixels()) * video.fps, least_rate, most_rate);
  const std::string quality = encoder == best_encoder   ? "-crf 18"
                              : encoder == webm_encoder ? "-crf 20 -b:v 0 -row-mt 1 -cpu-used 4"
                                                        : std::format("-b:v {:.0f}", rate);
  return std::format("{} -vf {} -c:v {} {}", input, colours, encoder, quality);
}

// In ffmpeg's list of checksums, which has a line for each frame. 0 if they are of another size than the video's.
int count_frames(const std::filesystem::path& path, const Video& video, VideoFormat format, const char* how) {
  const std::string options = std::format("-nostdin -xerror -err_detect explode -f {} -i FILE {}-f framecrc pipe:1",
                                          traits_of(format).extension.substr(1), how);
  const std::string list = start_ffmpeg(options, {path}).finish();
  if (list.find(std::format("#dimensions 0: {}x{}", video.size.width, video.size.height)) == std::string::npos)
    return 0;
  return int(std::ranges::count_if(split(list, '\n'), [](std::string_view line) { return line.starts_with("0,"); }));
}

std::string quoted_for_concat(const std::string& text) {
  std::string quoted = "'";
  for (const char character : text) character == '\'' ? quoted += "'\\''" : quoted += character;
  return quoted + "'";
}

// The clips, one after another, are ffmpeg's first input.
void run_on_clips(const std::vector<Clip>& clips, const Video& video, const std::string& options,
                  std::initializer_list<std::filesystem::path> files) {
  ChildProcess ffmpeg = start_ffmpeg("-f concat -safe 0 -protocol_whitelist file,pipe -i pipe:0 " + options, files);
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

// One palette serves all frames, so that nothing flickers. Diffusing the error hides bands, and unlike an ordered
// dither it leaves a plain background plain.
void make_gif(const std::vector<Clip>& clips, const Video& video, const std::filesystem::path& gif) {
  const TemporaryPath palette(clips.front().path.parent_path() / "palette.png");
  run_on_clips(clips, video, "-vf palettegen -update 1 -f image2 FILE", {palette.path()});
  run_on_clips(clips, video,
               "-f png_pipe -i FILE -lavfi paletteuse=dither=sierra2_4a:diff_mode=rectangle -loop 0 -f gif FILE",
               {palette.path(), gif});
}

}  // namespace

// Being listed is not enough: an encoder may lack its library or its hardware, or refuse the size.
std::string_view choose_encoder(const Video& video, VideoFormat format) {
  const bool is_h264 = format == VideoFormat::mp4;
  const std::span<const std::string_view> encoders =
      is_h264 ? std::span<const std::string_view>(h264_encoders)
              : std::span(format == VideoFormat::webm ? &webm_encoder : &lossless_encoder, 1);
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
      "this ffmpeg has no {} encoder that works at {}x{} (tried {}). Install one with {}, or save a folder of "
      "PNG frames. {}",
      is_h264 ? "H.264" : traits_of(format).name, video.size.width, video.size.height, listed(encoders), encoders[0],
      first_failure));
}

void encode_clip(const Clip& clip, const Video& video, std::string_view encoder,
                 const std::function<std::span<const Rgba>(int)>& frame) {
  ChildProcess ffmpeg = start_ffmpeg(encoding_options(video, encoder) + " -f mp4 FILE", {clip.path});
  for (int number = 0; number < clip.frame_count; ++number) {
    const std::span<const Rgba> pixels = frame(number);
    ffmpeg.write({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
  }
  ffmpeg.finish();
}

bool decodes_whole(const Clip& clip, const Video& video) {
  try {
    return count_frames(clip.path, video, VideoFormat::mp4, "") == clip.frame_count;
  } catch (const MissingCapability&) {
    return false;
  }
}

void join_clips(const std::vector<Clip>& clips, const Video& video, VideoFormat format,
                const std::filesystem::path& joined) {
  if (format == VideoFormat::gif) {
    make_gif(clips, video, joined);
  } else {
    run_on_clips(clips, video,
                 format == VideoFormat::webm ? "-c copy -f webm FILE" : "-c copy -movflags +faststart -f mp4 FILE",
                 {joined});
  }
  // At a clip that it cannot read, ffmpeg stops, and reports success.
  if (const int count = count_frames(joined, video, format, "-c copy "); count != video.frame_count()) {
    throw MissingCapability(std::format("ffmpeg joined {} of the {} frames. The clips are kept, so run this again",
                                        count, video.frame_count()));
  }
}

}  // namespace fieldscope
