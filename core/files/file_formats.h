// The kinds of text file that can be opened, and how each is told from the others.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "core/files/import/importers.h"

namespace fieldscope {

struct Lesson;
namespace fractint {
class Collection;
}

// Holds a scene, or at least one gradient, or many entries to choose from.
struct Opened {
  std::optional<Scene> scene;
  std::shared_ptr<const Lesson> lesson;  // If there is one, the scene is its first step's.
  std::vector<NamedGradient> gradients;
  Warnings warnings;
  bool is_bare_image = false;  // The scene was made up to show it.
  std::shared_ptr<fractint::Collection> entries;
};

struct TextFile {
  std::string_view text;
  std::filesystem::path path;  // Empty for text that came from no file.
  Size picture;                // At which the scene will be shown.
  std::string entry;           // The NAME of FILE:NAME, if any.
};

enum class FileKind { location, palette };

struct FileFormat {
  std::string_view extension;
  FileKind kind;
  // Given a line in lower case that is neither blank nor a comment.
  bool (*is_told_by)(std::string_view line);
  void (*read)(const TextFile& file, Opened& opened);
};

std::span<const FileFormat> file_formats();

// These return null if they cannot tell.
const FileFormat* format_of_name(const std::filesystem::path& path);
const FileFormat* format_of_contents(std::string_view text);

// As a list for messages.
std::string extensions_of(FileKind kind);

}  // namespace fieldscope
