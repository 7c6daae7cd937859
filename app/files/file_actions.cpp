#include <imgui.h>

#include "app/common/scene_formulas.h"
#include "app/files/file_menu.h"
#include "app/ui/layers/layer_editor.h"
#include "core/base/text.h"
#include "core/image/read_image.h"
#include "core/scene/presets.h"

namespace fieldscope {

namespace {

namespace fs = std::filesystem;

// The file's own name, unless that is a lesson's or another program's.
std::string scene_name_for(const fs::path& opened) {
  const std::string stem = (opened.stem().extension() == ".f3" ? opened.stem().stem() : opened.stem()).string();
  std::string name = stem + ".toml";
  for (int number = 1; !what_saving_would_lose(opened.parent_path() / name).empty(); ++number) {
    name = stem + " scene" + (number == 1 ? "" : " " + std::to_string(number)) + ".toml";
  }
  return name;
}

void refuse_other_kinds(const fs::path& path) {
  const std::string lost = what_saving_would_lose(path);
  if (lost.empty()) return;
  throw BadInput("'" + path.filename().string() + "' is " + lost +
                 ", which saving would destroy. Choose another name.");
}

}  // namespace

void FileMenu::attempt(const char* title, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    notices_.show({.title = title, .lines = {error.what()}, .is_error = true});
  }
}

void FileMenu::start(Workspace& workspace) {
  autosaved_ = workspace.scene;
  const Startup& startup = workspace.startup;
  if (startup.keeps_user_files) user_.emplace();
  if (const std::optional<Path> crashed = user_ ? user_->crashed_scene() : std::nullopt) {
    const auto retire = [this, crashed] { user_->retire(*crashed); };
    const auto restore = [this, &workspace, crashed, retire] {
      attempt("The scene was not restored", [&] { take(workspace, open_file(*crashed, workspace.picture), "it"); });
      retire();
    };
    notices_.show({.title = "Fieldscope did not close properly. Go back to the scene that you had?",
                   .actions = {{"Restore", restore}, {"No, thanks", retire}},
                   .on_close = retire});
  }
  if (!startup.file.empty()) remember(file_in(startup.file));
  if (startup.entries) entries_.open(startup.entries, Path(startup.file).filename().string());
  if (!startup.warnings.empty()) notices_.show({.title = "Opened with warnings", .lines = startup.warnings});
}

void FileMenu::remember(const Path& path) {
  if (user_ && path == user_->last_scene()) return;
  browser_.start_in(path.parent_path());
  if (const FileFormat* format = format_of_name(path); format == nullptr || format->kind != FileKind::palette) {
    name_to_save_ = scene_name_for(path);
  }
  if (user_) attempt("The list of recent files was not kept", [&] { user_->add_recent_file(path); });
}

void FileMenu::open(Workspace& workspace, const Path& path) {
  take(workspace, open_file(path, workspace.picture), path.filename().string());
  remember(file_in(path));
}

void FileMenu::open_entry(Workspace& workspace, size_t entry) {
  attempt("The entry was not opened", [&] {
    Notice notice{.title = "Opened " + entries_.collection()->name(entry),
                  .actions = {{"Back to the list", [this] { entries_.reopen(); }}}};
    opened_ = entries_.collection()->scene(entry, workspace.picture, notice.lines);
    notices_.show(notice);
  });
}

// A file that fails must still be reported when a later one opens.
void FileMenu::open_all(Workspace& workspace, const std::vector<std::string>& paths) {
  std::vector<std::string> failures;
  for (const std::string& path : paths) {
    try {
      open(workspace, path);
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  }
  if (failures.empty()) return;
  const char* title = paths.size() == 1 ? "The file was not opened" : "Not every file was opened";
  notices_.show({.title = title, .lines = failures, .is_error = true});
}

void FileMenu::take(Workspace& workspace, const Opened& opened, const std::string& name) {
  Notice notice{.title = "Opened " + name, .lines = opened.warnings};
  if (opened.is_bare_image && is_missing((opened_ ? *opened_ : workspace.scene).image)) {
    stand_in_ = (opened_ ? *opened_ : workspace.scene).image.pixels;
    found_image_ = opened.scene->image;
  } else if (opened.is_bare_image) {
    opened_ = with_dropped_image(workspace.scene, opened.scene->image);
  } else if (opened.entries) {
    entries_.open(opened.entries, name);
  } else if (opened.lesson) {
    workspace.teaching.lesson_to_start = opened.lesson;
  } else if (opened.scene) {
    opened_ = opened.scene;
  } else {
    // A location and a palette may be dropped together.
    use_gradient(opened_ ? *opened_ : workspace.scene, opened.gradients.front().stops);
  }
  if (opened.gradients.size() > 1) {
    notice.title = name + " has " + std::to_string(opened.gradients.size()) + " gradients";
    for (const NamedGradient& gradient : opened.gradients) {
      notice.actions.push_back({gradient.name, [this, &workspace, stops = gradient.stops] {
                                  attempt("The palette was not used", [&] { use_gradient(workspace.scene, stops); });
                                }});
    }
  }
  notice.lines.empty() && notice.actions.empty() ? notices_.clear() : notices_.show(notice);
}

void FileMenu::ask_to_open(Workspace& workspace) {
  std::vector<std::string> extensions{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".npy"};
  for (const FileFormat& format : file_formats()) extensions.emplace_back(format.extension);
  browser_.ask({.title = "Open a scene, a lesson, a picture, a location or a palette",
                .extensions = extensions,
                .accept = [this, &workspace](const Path& path) { open(workspace, path); }});
}

void FileMenu::ask_to_save(Workspace& workspace) {
  browser_.ask({.title = "Save the scene",
                .extensions = {".toml"},
                .name_to_save = name_to_save_,
                .check = refuse_other_kinds,
                .accept = [this, &workspace](const Path& path) {
                  save_scene(OutputFile(path), workspace.scene);
                  notices_.show({.title = "Saved " + path.filename().string()});
                  remember(path);
                }});
}

void FileMenu::ask_for_image() {
  browser_.ask({.title = "Find the scene's image",
                .extensions = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".npy"},
                .accept = [this](const Path& path) {
                  found_image_ = {fs::absolute(path).lexically_normal().string(), read_image(path)};
                }});
}

void FileMenu::ask_for_image_layer(Workspace& workspace) {
  browser_.ask({.title = "Add an image",
                .extensions = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".npy"},
                .accept = [this, &workspace](const Path& path) {
                  Scene scene = workspace.scene;
                  scene.image = {fs::absolute(path).lexically_normal().string(), read_image(path),
                                 scene.image.interpolation};
                  std::erase_if(scene.layers, [](const Layer& layer) { return layer.as<ImageLayer>() != nullptr; });
                  scene.layers.insert(scene.layers.begin() + std::ptrdiff_t(place_under_curves(scene)), {ImageLayer()});
                  scene.view = home_view(scene);
                  opened_ = scene;
                }});
}

void FileMenu::mend_missing_image(Scene& scene) {
  if (!is_missing(scene.image)) return;
  if (std::exchange(stand_in_, scene.image.pixels) != scene.image.pixels) {
    found_image_.reset();
    notices_.show({.title = "The scene's image is missing",
                   .lines = {stand_in_->warning},
                   .actions = {{"Find it…", [this] { ask_for_image(); }}}});
  }
  if (found_image_) scene.image = {found_image_->file, found_image_->pixels, scene.image.interpolation};
}

void FileMenu::copy(const Scene& scene) {
  ImGui::SetClipboardText(scene_text_for({}, scene).c_str());
  notices_.show({.title = "Copied the scene as text"});
}

void FileMenu::paste(Workspace& workspace) {
  const char* clipboard = ImGui::GetClipboardText();
  const std::string text = clipboard != nullptr ? clipboard : "";
  attempt("The clipboard was not pasted", [&] {
    // File managers copy a file as its path.
    if (std::error_code none; fs::is_regular_file(trimmed(text), none)) return open(workspace, trimmed(text));
    take(workspace, open_text(text, workspace.picture), "the clipboard");
  });
}

void FileMenu::add_bookmark(const Scene& scene) {
  attempt("The bookmark was not added",
          [&] { notices_.show({.title = "Bookmarked as “" + bookmarks_.add(scene) + "”"}); });
}

void FileMenu::rescue(const Scene& scene, const std::string& reason) {
  Notice notice{.title = "The GPU failed, and the CPU carries on", .lines = {reason}, .on_close = [] {}};
  if (user_) {
    try {
      user_->autosave(scene);
      notice.lines.emplace_back("The scene is saved. Start Fieldscope again to go back to the GPU.");
    } catch (const std::runtime_error& error) {
      notice.lines.push_back(std::string("The scene was not saved: ") + error.what());
    }
  }
  notices_.show(notice);
}

// The window sleeps once it is at rest, so that is the last chance. Until then, saving now and again is enough.
void FileMenu::autosave(const Scene& scene, bool is_at_rest) {
  constexpr double interval_ms = 2000;
  if (scene == autosaved_) return;
  const bool is_still = std::exchange(seen_, scene) == scene;
  if (!(is_at_rest && is_still) && since_autosave_.elapsed_ms() < interval_ms) return;
  autosaved_ = scene;
  since_autosave_ = {};
  try {
    user_->autosave(scene);
    has_autosave_failed_ = false;
  } catch (const std::runtime_error& error) {
    if (std::exchange(has_autosave_failed_, true)) return;  // Said once.
    notices_.show({.title = "The scene is not being saved as you go", .lines = {error.what()}});
  }
}

}  // namespace fieldscope
