#include "core/files/open_file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/lesson_file.h"
#include "core/files/scene_file.h"
#include "core/image/read_image.h"
#include "core/io/foreign_formats.h"
#include "core/io/png_text.h"
#include "core/io/tiff_file.h"
#include "core/scene/layers.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

// Undoes what web pages, forums and old editors do to text. Every line keeps its number.
std::string tidied(std::string_view text) {
  text = without_byte_order_mark(text);
  // DOS ends a text at Ctrl+Z, and old transfers padded it from there.
  constexpr std::string_view padding("\x1a\0", 2);
  if (const size_t end = text.find_last_not_of(padding) + 1; text.substr(end).starts_with(padding[0]))
    text = text.substr(0, end);
  std::string tidy;
  for (const std::string_view line : split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n')) {
    if (!line.starts_with("```")) tidy.append(line.substr(0, line.find_last_not_of('\r') + 1));
    tidy += '\n';
  }
  return replaced(tidy, no_break_space, " ");
}

// `path` is empty for text that came from no file.
Opened read_any(std::string_view written, const FileFormat* format, const fs::path& path, Size picture,
                const std::string& entry = "") {
  const std::string text = tidied(written);
  if (trimmed(text).empty()) throw BadInput("it is empty");
  if (text.find('\0') != std::string_view::npos) throw BadInput("it is neither a picture nor UTF-8 text");
  if (format == nullptr) refuse_if_ultra_fractal(text);
  if (format == nullptr) format = format_of_contents(text);
  if (format == nullptr) {
    throw BadInput("it is not a scene, a location (" + extensions_of(FileKind::location) + ") or a palette (" +
                   extensions_of(FileKind::palette) + ")");
  }
  Opened opened;
  format->read({text, path, picture, entry}, opened);
  if (opened.scene) {
    validate(opened.scene->view);
    load_scene_image(*opened.scene, path.parent_path(), opened.warnings);
  }
  return opened;
}

// Up to `most` bytes.
std::string read_start(const fs::path& path, size_t most) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file && bytes.size() < most) {
    file.read(block.data(), std::streamsize(std::min(block.size(), most - bytes.size())));
    bytes.append(block.data(), file.gcount());
  }
  if (!file && !file.eof()) {
    const int cause = errno;  // For a folder, Windows gives "Permission denied".
    std::error_code unknown;
    throw BadInput(std::strerror(fs::is_directory(path, unknown) ? EISDIR : cause));
  }
  return bytes;
}

// Kalles Fraktaler and Fraktaler 3 put a picture's location in its comment.
std::optional<Opened> open_comment(std::string_view comment, const fs::path& path, Size picture) {
  const auto mentions = [&](const char* words) { return comment.find(words) != std::string::npos; };
  const bool is_toml = mentions("fraktaler-3") && mentions("program");
  if (!is_toml && !(mentions("Re: ") && mentions("\nZoom: "))) return std::nullopt;
  return at_place("its comment", [&] {
    return read_any(comment.substr(0, comment.find('\0')), format_of_name(is_toml ? "scene.toml" : "location.kfr"),
                    path, picture);
  });
}

// The scene that the picture carries, if any.
std::optional<Opened> open_png(const fs::path& path, Size picture) {
  auto texts = read_png_texts(path);
  if (texts.contains(png_scene_keyword))
    return read_any(texts[png_scene_keyword], format_of_name("scene.toml"), path, picture);
  return open_comment(texts["Comment"], path, picture);
}

std::optional<Opened> open_jpeg(const fs::path& path, Size picture) {
  for (const std::string& comment : read_jpeg_comments(read_start(path, max_text_file_bytes))) {
    if (auto opened = open_comment(comment, path, picture)) return opened;
  }
  return std::nullopt;
}

std::optional<Opened> open_tiff(const fs::path& path, Size picture) {
  const std::optional<std::string> text = read_tiff_scene(path);
  return text ? std::optional(read_any(*text, format_of_name("scene.toml"), path, picture)) : std::nullopt;
}

// Such a picture may bear the name of the image that it was drawn from.
bool carries_scene(const fs::path& path) {
  try {
    if (starts_like_a_tiff(read_start(path, telling_bytes))) return read_tiff_scene(path).has_value();
    return read_png_texts(path).contains(png_scene_keyword);
  } catch (const BadInput&) {
    return false;
  }
}

Opened open_text_file(const fs::path& path, std::string_view start, Size picture) {
  try {
    return read_any(read_text_file(path), format_of_name(path), path, picture);
  } catch (const BadInput& error) {
    if (start.empty()) throw;
    refuse_if_foreign(start, path);
    const std::string extension = lower_case(path.extension().string());
    const FileFormat* guess = format_of_contents(start);
    const bool is_text = start.find('\0') == std::string_view::npos;
    if (format_of_name(path) != nullptr || guess == nullptr || !is_text || extension.empty() || extension == ".txt")
      throw;
    throw BadInput("Fieldscope does not read " + quoted_excerpt(extension) + " files, and this is no " +
                   std::string(guess->extension) + " file under another name (" + error.what() + ")");
  }
}

Scene image_scene(const fs::path& path, Size picture) {
  Scene scene{.layers = {{ImageLayer()}}, .image = {fs::absolute(path).lexically_normal().string(), read_image(path)}};
  scene.view = fitted_view(*scene.image.pixels, picture);
  return scene;
}

}  // namespace

std::string read_text_file(const fs::path& path) {
  std::string text = read_start(path, max_text_file_bytes + 1);
  if (text.size() > max_text_file_bytes) {
    throw BadInput("a text file may have at most " + std::to_string(max_text_file_bytes >> 20) + " MB");
  }
  return text;
}

fs::path file_in(const fs::path& path) {
  const std::string whole = path.string(), lower = lower_case(whole);
  const size_t end = std::min(lower.find(".par:"), lower.find(".frm:"));
  if (std::error_code none; end == std::string::npos || fs::exists(path, none)) return path;
  return whole.substr(0, whole.find(':', end));
}

Opened open_file(const fs::path& path, Size picture) {
  if (const fs::path file = file_in(path); file != path) {
    const std::string entry = path.string().substr(file.string().size() + 1);
    return at_place("cannot open '" + file.string() + "'",
                    [&] { return read_any(read_text_file(file), format_of_name(file), file, picture, entry); });
  }
  const std::optional<Opened> opened = at_place("cannot open '" + path.string() + "'", [&]() -> std::optional<Opened> {
    std::error_code unreadable;  // Reading will say why. A pipe can be read only once, and so only as text.
    const std::string start = fs::is_regular_file(path, unreadable) ? read_start(path, telling_bytes) : "";
    if (start.starts_with("\x89PNG")) return open_png(path, picture);
    if (start.starts_with("\xFF\xD8\xFF")) return open_jpeg(path, picture);
    if (starts_like_a_tiff(start)) return open_tiff(path, picture);
    if (starts_like_an_image(start)) return std::nullopt;
    return open_text_file(path, start, picture);
  });
  return opened ? *opened : Opened{.scene = image_scene(path, picture), .is_bare_image = true};
}

Opened open_text(std::string_view text, Size picture) {
  if (text.size() > max_text_file_bytes) throw BadInput("the text is too long");
  try {
    return read_any(text, nullptr, {}, picture);
  } catch (const BadInput&) {
    refuse_if_foreign(text.substr(0, telling_bytes), {});
    throw;
  }
}

void load_scene_image(Scene& scene, const fs::path& folder, Warnings& warnings) {
  if (scene.image.file.empty() || scene.image.pixels) return;
  fs::path path = fs::absolute(folder / scene.image.file).lexically_normal();
  // A scene and its image that are mailed together end up side by side.
  const fs::path beside = fs::absolute(folder / "." / path.filename()).lexically_normal();
  if (std::error_code none; !fs::exists(path, none) && fs::is_regular_file(beside, none) && !carries_scene(beside)) {
    warnings.push_back("the image '" + path.string() + "' is gone, so '" + beside.string() + "' is used");
    path = beside;
  }
  scene.image.file = path.string();
  scene.image.pixels = read_image_or_stand_in(path);
}

void use_gradient(Scene& scene, const std::vector<GradientStop>& gradient) {
  const std::vector<FractalLayer*> fractals = layers_of<FractalLayer>(scene);
  for (FractalLayer* fractal : fractals) fractal->colouring.gradient = gradient;
  const std::vector<CloudLayer*> clouds = layers_of<CloudLayer>(scene);
  for (CloudLayer* cloud : clouds) cloud->gradient = gradient;
  if (fractals.empty() && clouds.empty()) throw BadInput("a palette file colours a fractal, and the scene has none");
}

Scene with_image_named_from(const fs::path& folder, Scene scene) {
  if (!scene.image.file.empty()) {
    const fs::path whole = fs::absolute(scene.image.file).lexically_normal();
    const fs::path relative = whole.lexically_relative(folder);
    scene.image.file = (relative.empty() || *relative.begin() == ".." ? whole : relative).generic_string();
  }
  return scene;
}

std::string scene_text_for(const fs::path& folder, Scene scene) {
  return scene_to_toml(with_image_named_from(folder, std::move(scene)));
}

std::string what_saving_would_lose(const fs::path& path) {
  if (std::error_code none; !fs::is_regular_file(path, none)) return "";
  try {
    const std::string text = tidied(read_text_file(path));
    if (trimmed(text).empty()) return "";
    TomlNode root = parse_toml(text);
    if (is_lesson(root)) return "a lesson";
    if (is_fraktaler(root)) return "a Fraktaler 3 file";
    Warnings unheeded;
    scene_from_root(root, unheeded);
    return "";
  } catch (const BadInput&) {
    return "something other than a scene that this Fieldscope can read";
  }
}

void save_scene(const OutputFile& file, const Scene& scene) { file.write({scene_text_for(file.folder(), scene)}); }

}  // namespace fieldscope
