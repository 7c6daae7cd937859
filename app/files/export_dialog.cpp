#include "app/files/export_dialog.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/common/scene_formulas.h"
#include "app/common/sweep.h"
#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/export/margins.h"
#include "core/export/page/lesson_page.h"
#include "core/export/poster.h"
#include "core/export/video_format.h"
#include "core/export/video_output.h"
#include "core/files/tracks.h"
#include "core/image/read_image.h"
#include "core/io/formats.h"
#include "core/layers/dressing.h"
#include "core/scene/placement.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using Text = const std::string&;

constexpr int usual_width = 3840;

struct SizePreset {
  const char* name;
  Size size;
  std::optional<double> dpi;
};

std::string text_of(Size size) { return std::to_string(size.width) + "x" + std::to_string(size.height); }

Size shaped_like(Size window, int width) {
  const double height = std::round(double(width) * window.height / window.width);
  return {width, static_cast<int>(std::clamp<double>(height, 1, Renderer::max_side))};
}

std::array<SizePreset, 9> size_presets(Size window) {
  return {{{"The window's shape", shaped_like(window, usual_width)},
           {"As in the window", window},
           {"HD", {1920, 1080}},
           {"4K", {3840, 2160}},
           {"8K", {7680, 4320}},
           {"Square", {2048, 2048}},
           {"Phone", {1080, 1920}},
           {"A4 at 300 dpi", {3508, 2480}, 300},
           {"A2 at 300 dpi", {7016, 4960}, 300}}};
}

float window_scale() { return look().scale * pixel_density().x; }

// The part of the window's picture that its margins leave in view.
Box area_in_view(const Workspace& workspace) { return area_of(workspace.scene, workspace.picture, window_scale()).box; }

// The one that is running, or else being made, or else was left for another scene. Null if there is none.
const Lesson* lesson_at_hand(const Teaching& teaching) {
  const LessonDraft& draft = teaching.draft;
  if (teaching.place.lesson) return teaching.place.lesson.get();
  if (draft.is_open && draft.lesson && !draft.lesson->steps.empty()) return draft.lesson.get();
  return teaching.interrupted.lesson.get();
}

}  // namespace

void ExportDialog::open() {
  is_open_ = true;
  std::error_code none;
  if (folder_.empty()) folder_ = fs::current_path(none);
}

void ExportDialog::draw(const Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 pane) {
  if (kind_ == page && lesson_at_hand(workspace.teaching) == nullptr) kind_ = picture;
  if (kind_ == timeline && workspace.scene.timeline.tracks.empty()) kind_ = picture;
  if (crops_ && kind_ != page) frame_.draw(workspace, area_in_view(workspace), shape(workspace));
  begin_side_pane("export", corner, pane);
  {
    const ScopedFont font(look().medium, Look::formula_size);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Export");
  }
  align_right(ImGui::GetFrameHeight());
  if (icon_button(Icon::remove, "Close (Esc). An export that has started goes on.")) close();
  // The settings scroll if they must, so that the button and its result are always in view.
  const float room = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() - px(64);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {pane.x, std::max(room, px(24))});
  ImGui::BeginChild("settings", {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize | ImGuiChildFlags_NavFlattened);
  draw_settings(workspace);
  ImGui::EndChild();
  ImGui::Spacing();
  job_ ? draw_progress() : draw_start(workspace, readout);
  draw_result();
  ImGui::End();
}

void ExportDialog::draw_kinds(const Workspace& workspace) {
  std::vector<Kind> kinds{picture, zoom, sweep, flight};
  std::vector<const char*> names{"Picture", "Zoom", "Sweep", "Flight"};
  std::vector<const char*> helps{"A PNG, a TIFF, an SVG or a PDF", "A video from the home view to this one",
                                 "A video in which one value changes", "A video that passes through several views"};
  const auto offer = [&](Kind kind, const char* name, const char* help) {
    kinds.push_back(kind);
    names.push_back(name);
    helps.push_back(help);
  };
  if (!workspace.scene.timeline.tracks.empty()) offer(timeline, "Timeline", "A video of the scene's timeline");
  if (lesson_at_hand(workspace.teaching) != nullptr) offer(page, "Page", "The whole lesson as a web page");
  if (const auto chosen = segments(names, static_cast<int>(std::ranges::find(kinds, kind_) - kinds.begin()), helps)) {
    kind_ = kinds.at(*chosen);
    result_.reset();
  }
}

void ExportDialog::draw_settings(const Workspace& workspace) {
  draw_kinds(workspace);
  if (kind_ == page) {
    note("The whole lesson in one file that any browser opens: each step's picture, its caption and its first slider.",
         look().dim);
    return draw_destination();
  }
  if (kind_ == zoom) note("From the home view to this one.", look().dim);
  if (kind_ == sweep) draw_sweep(workspace.scene);
  if (kind_ == flight) draw_keyframes(workspace.scene);
  if (kind_ != picture) draw_length(workspace.scene);
  draw_size(workspace);
  draw_frame_choice();
  row("Samples", "More samples a pixel give smoother edges, and take longer");
  boxes_.draw("samples", std::to_string(video_.options.samples), full_width(), [&](Text text) {
    video_.options.samples = static_cast<int>(evaluate_count(text, 1, RenderOptions::max_samples));
  });
  is_video() ? draw_format() : draw_print(size(workspace));
  if (is_video()) draw_blur();
  draw_destination();
}

// A rate and a size that were left as they came follow the format.
void ExportDialog::name_file(const std::string& name) {
  const VideoFormatTraits &before = traits_of(video_format_of(file())), &after = traits_of(video_format_of(name));
  file() = name;
  if (!is_video()) return;
  video_.fps = video_.fps == before.usual_fps ? after.usual_fps : std::min(video_.fps, after.most_fps);
  if (video_.size == before.usual_size) video_.size = after.usual_size;
}

void ExportDialog::draw_format() {
  row("Format");
  std::array<const char*, video_formats.size()> names{};
  std::ranges::transform(video_formats, names.begin(), &VideoFormatTraits::name);
  const std::array helps{"Plays anywhere", "For web pages, where it can loop", "Loops anywhere, but is large",
                         "Numbered frames in a folder"};
  if (const auto chosen = segments(names, static_cast<int>(video_format_of(video_file_)), helps))
    name_file(fs::path(video_file_).replace_extension(video_formats.at(*chosen).extension).string());
}

// A name with another ending is refused when the export starts.
PictureFormat ExportDialog::named_format() const try { return picture_format(picture_file_); } catch (const BadInput&) {
  return PictureFormat::png;
}

double ExportDialog::dpi() const {
  return print_.dpi.value_or(is_drawing(named_format()) ? Page::usual_dpi : PrintSettings::usual_dpi);
}

void ExportDialog::draw_print(Size size) {
  row("Format");
  const std::array extensions{".png", ".tif", ".svg", ".pdf"};
  const std::array helps{"Pixels, for anywhere. It opens again as this scene.",
                         "Pixels, for print. It opens again as this scene.",
                         "Paths and text, for web pages and editing", "Paths and text, for papers"};
  if (const auto chosen = segments(std::array{"PNG", "TIFF", "SVG", "PDF"}, int(named_format()), helps))
    name_file(fs::path(picture_file_).replace_extension(extensions.at(*chosen)).string());
  row("Depth", "16 bits keep slow gradients smooth through editing and printing");
  const bool has_levels = !is_drawing(named_format());
  ImGui::BeginDisabled(!has_levels);
  if (const auto chosen = segments(std::array{"8 bits", "16 bits"}, has_levels && print_.depth == 16 ? 1 : 0))
    print_.depth = *chosen == 1 ? 16 : 8;
  ImGui::EndDisabled();
  row("DPI", "Pixels an inch, which set the size on paper");
  boxes_.draw("dpi", number_text(dpi()), px(64),
              [&](Text text) { print_.dpi = evaluate_number(text, PrintSettings::min_dpi, PrintSettings::max_dpi); });
  ImGui::SameLine();
  constexpr double cm_an_inch = 2.54;
  ImGui::TextDisabled("%.1f × %.1f cm", size.width / dpi() * cm_an_inch, size.height / dpi() * cm_an_inch);
}

Size ExportDialog::size(const Workspace& workspace) const {
  if (kind_ != picture) return video_.size;
  // Paths are sharp at any size, and this many pixels make a page eight inches wide.
  constexpr int usual_drawing_width = 768;
  return picture_size_.value_or(
      shaped_like(workspace.canvas, is_drawing(named_format()) ? usual_drawing_width : usual_width));
}

Size ExportDialog::shape(const Workspace& workspace) const {
  return layer_size(workspace.scene, export_area(workspace.scene, size(workspace), display_scale(workspace)).size());
}

float ExportDialog::display_scale(const Workspace& workspace) const {
  const Size window = workspace.picture, whole = layer_size(workspace.scene, size(workspace));
  const double growth = crops_ ? whole.height / frame_.part({0, 0, window.width, window.height}, whole).size.y
                               : enlargement(window, whole);
  return std::clamp(float(window_scale() * growth), 0.5F, Poster::max_display_scale);
}

void ExportDialog::set_size(Size size, bool is_exact) {
  if (kind_ == picture) {
    picture_size_ = size;
  } else {  // An MP4's sides must be even.
    video_.size = is_exact ? size : Size{size.width + size.width % 2, size.height + size.height % 2};
  }
}

void ExportDialog::draw_size(const Workspace& workspace) {
  const Size now = size(workspace);
  const auto presets = size_presets(workspace.canvas);
  const auto* const current = std::ranges::find(presets, now, &SizePreset::size);
  row("Size");
  if (begin_choices("##preset", current != presets.end() ? current->name : "Your own")) {
    for (const SizePreset& preset : presets) {
      if (!ImGui::MenuItem(preset.name, text_of(preset.size).c_str())) continue;
      set_size(preset.size, false);
      if (preset.dpi) print_.dpi = preset.dpi;
      if (kind_ == picture && &preset == presets.data()) picture_size_.reset();
    }
    ImGui::EndCombo();
  }
  row("Pixels", "A width alone keeps the window's shape");
  boxes_.draw("size", text_of(now), full_width(), [&](Text text) {
    if (text.find_first_of("xX") != std::string::npos) return set_size(read_size(text), true);
    set_size(shaped_like(workspace.canvas, static_cast<int>(evaluate_count(text, 1, Renderer::max_side))), false);
  });
}

void ExportDialog::draw_frame_choice() {
  row("Frame");
  const std::array helps{"Only what is inside the frame. Drag its corners, or its middle.",
                         "All that the window shows, and more where the shape differs"};
  if (!segments(std::array{"Crop", "Extend"}, crops_ ? 0 : 1, helps)) return;
  crops_ = !crops_;
  frame_ = {};
}

void ExportDialog::draw_destination() {
  row("Folder");
  boxes_.draw("folder", folder_.string(), full_width() - ImGui::GetFrameHeight(), [&](Text text) {
    const fs::path typed = folder_ / typed_path(std::string(trimmed(text)));
    if (std::error_code none; !fs::is_directory(typed, none))
      throw BadInput("There is no folder " + quoted_excerpt(text) + ".");
    folder_ = typed.lexically_normal();
  });
  tooltip(folder_.string());
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::folder, "Choose the folder")) {
    browser_.start_in(folder_);
    browser_.ask(
        {.title = "Choose the folder to export to", .accept = [this](const fs::path& path) { folder_ = path; }});
  }
  row("Name", kind_ != page ? "Its ending gives the format" : nullptr);
  boxes_.draw("file", file(), full_width(), [&](Text text) { name_file(std::string(trimmed(text))); });
}

void ExportDialog::draw_blur() {
  row("Shutter", "Motion blur, in degrees: at 180 the shutter is open for half of each frame's time");
  const bool is_open = video_.shutter_degrees > 0;
  if (toggle("Motion blur", is_open, 0)) video_.shutter_degrees = is_open ? 0 : Video::usual_shutter_degrees;
  if (!is_open) return;
  align_right(number_width());
  boxes_.draw("shutter", number_text(video_.shutter_degrees) + "°", number_width(),
              [&](Text text) { video_.shutter_degrees = evaluate_shutter(text); });
  row("Moments", "The sub-frames that are averaged in a frame. Each takes as long to draw as a plain frame.");
  boxes_.draw("sub-frames", std::to_string(video_.sub_frames), full_width(),
              [&](Text text) { video_.sub_frames = static_cast<int>(evaluate_count(text, 1, Video::max_sub_frames)); });
}

void ExportDialog::draw_length(const Scene& scene) {
  const auto seconds_in = [](Text text) { return evaluate_number(text, Video::min_seconds, Video::max_seconds); };
  row("Seconds");
  if (kind_ == timeline) {
    Video own;
    play_timeline(own, scene);
    boxes_.draw(
        "timeline seconds", timeline_seconds_ ? number_text(*timeline_seconds_) : "", full_width(),
        [&](Text text) { timeline_seconds_ = trimmed(text).empty() ? std::nullopt : std::optional(seconds_in(text)); },
        number_text(own.seconds));
  } else {
    boxes_.draw("seconds", number_text(video_.seconds), full_width(),
                [&](Text text) { video_.seconds = seconds_in(text); });
  }
  row("Rate", "Frames a second");
  boxes_.draw("fps", std::to_string(video_.fps), full_width(),
              [&](Text text) { video_.fps = static_cast<int>(evaluate_count(text, 1, Video::max_fps)); });
  if (kind_ == timeline) return;  // It has a course of its own.
  row("Course");
  const bool returns = video_.course == Video::Course::there_and_back;
  if (toggle("There and back", returns, full_width()))
    video_.course = returns ? Video::Course::once : Video::Course::there_and_back;
  tooltip("Returns to the start within that length, for playing in a loop");
}

void ExportDialog::draw_sweep(const Scene& scene) {
  const std::vector<std::string> names = sweepable_names(scene);
  std::string chosen = std::ranges::count(names, swept_) > 0 ? swept_ : names[0];
  row("Value");
  if (begin_choices("##value", chosen.c_str())) {
    for (Text name : names) {
      if (ImGui::Selectable(name.c_str(), name == swept_)) chosen = name;
    }
    ImGui::EndCombo();
  }
  if (chosen != swept_) std::tie(sweep_from_, sweep_to_) = usual_sweep(scene, swept_ = chosen);
  for (const auto& [label, end] : {std::pair("From", &sweep_from_), std::pair("To", &sweep_to_)}) {
    row(label);
    boxes_.draw(label, *end, full_width(), [&](Text text) {
      sweep_ends(scene, swept_, text, text);
      *end = text;
    });
  }
}

void ExportDialog::draw_keyframes(const Scene& scene) {
  std::vector<Scene>& keyframes = video_.scenes;
  row("Keyframes", "The flight comes to rest at each of these scenes in turn");
  if (ImGui::Button("Add this view", {shared_width(2), 0})) keyframes.push_back(scene);
  ImGui::SameLine();
  if (ImGui::Button("Remove last", {full_width(), 0}) && !keyframes.empty()) keyframes.pop_back();
  note(std::to_string(keyframes.size()) + (keyframes.size() < 2 ? " so far. Add two or more." : " so far."),
       look().dim);
}

void ExportDialog::draw_start(const Workspace& workspace, const Readout& readout) {
  std::error_code ignored;
  const fs::path path = folder_ / typed_path(file());
  if (!primary_button(fs::is_regular_file(path, ignored) ? "Replace the existing file" : "Export", full_width()))
    return;
  try {
    if (file().empty()) throw BadInput("Type a name for the file.");
    saving_ = path;
    is_resumable_ = is_video();
    job_ =
        std::make_unique<ExportJob>(readout.backend, kind_ == page ? page_work(workspace) : work(workspace, readout));
    result_.reset();
  } catch (const BadInput& error) {
    result_ = {.title = "Nothing was exported", .lines = {error.what()}, .is_error = true};
  }
}

void ExportDialog::draw_progress() {
  const float button = px(66);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetColorU32(look().accent, 0.55F));
  ImGui::ProgressBar(float(job_->progress()), {width_before(button), 0});
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {button, 0})) job_->cancel();
  if (const std::string slow = job_->note(); !slow.empty()) note("Waiting for the " + slow, look().dim);
}

void ExportDialog::draw_result() const {
  if (!result_) return;
  ImGui::BeginChild("result");
  ImGui::TextWrapped("%s", result_->title.c_str());
  for (Text line : result_->lines) note(line, result_->is_error ? look().error : look().warning);
  ImGui::EndChild();
}

Scene ExportDialog::framed(Scene scene, const Workspace& workspace) const {
  require_found(scene.image, "Drop the image on the window first");
  scene = without_blank_layers(std::move(scene));
  const Box area = area_in_view(workspace);
  const Size to = shape(workspace);
  const auto [middle, extent] = crops_
                                    ? frame_.part(area, to)
                                    : CropFrame::Part{PixelPoint(area.x, area.y) + middle_of({area.width, area.height}),
                                                      {area.width, area.height}};
  scene.view = view_of_part(scene.view, workspace.picture, middle, extent.x, extent.y);
  if (!crops_) scene.view = reframed(scene.view, {area.width, area.height}, to);
  return scene;
}

Scene ExportDialog::with_framed_keys(const Scene& scene, const Workspace& workspace) const {
  Scene result = framed(scene, workspace);
  for (Track& track : result.timeline.tracks) {
    if (!track.path.starts_with("view") || !track.along.empty()) continue;
    for (Keyframe& key : track.keys) {
      Scene moment = framed(scene_at_time(scene, key.time), workspace);
      const std::vector<Trackable> trackables = trackables_of(moment);
      if (const Trackable* own = trackable_for(track, trackables)) key.value = own->get().value_or(key.value);
    }
  }
  return result;
}

ExportJob::Work ExportDialog::page_work(const Workspace& workspace) const {
  if (!is_web_page(saving_)) throw BadInput("A page's name ends in .html.");
  LessonPage whole{.lesson = *lesson_at_hand(workspace.teaching)};
  for (LessonStep& step : whole.lesson.steps) step.scene = without_blank_layers(step.scene);
  return [whole, file = OutputFile(saving_)](Backend& backend, const Progress& progress) {
    return write_lesson_page(backend, whole, file, progress);
  };
}

ExportJob::Work ExportDialog::work(const Workspace& workspace, const Readout& readout) {
  const Box area = area_in_view(workspace);
  const Size window{area.width, area.height}, to = size(workspace);
  const Scene scene = with_framed_keys(workspace.scene, workspace);
  // What lies beyond the window must not change the automatic colours.
  const std::optional<Size> coloured_part = crops_ ? std::nullopt : std::optional(window);
  RenderOptions options = video_.options;
  options.display_scale = display_scale(workspace);
  if (kind_ == picture) {
    const PictureFormat format = picture_format(saving_.string());
    const OutputFile file(saving_);
    file.must_spare(scene.image.file);
    Poster poster{.scene = scene, .size = to, .options = options, .format = format};
    poster.print = {is_drawing(format) ? 8 : print_.depth, dpi()};
    if (readout.finished && !workspace.aids.stepped_limit) poster.settings = readout.render.layers;
    return [poster, file, coloured_part](Backend& backend, const Progress& progress) mutable {
      if (poster.settings.empty()) {
        Renderer renderer(backend);
        poster.settings =
            survey(renderer, poster.scene, poster.size, poster.options, progress.held_at(0), coloured_part);
      }
      return write_poster(backend, poster, file, progress).warnings;
    };
  }
  Video video = video_;
  video.options = options;
  video.window = coloured_part;
  video.kind = kind_ == zoom ? Video::Kind::zoom : kind_ == sweep ? Video::Kind::sweep : Video::Kind::flight;
  for (Scene& keyframe : video.scenes) keyframe = framed(keyframe, workspace);
  if (kind_ == zoom) video.scenes = {scene};
  if (kind_ == sweep) video.scenes = sweep_ends(scene, swept_, sweep_from_, sweep_to_);
  if (kind_ == timeline) {
    video.course = Video::Course::once;
    play_timeline(video, scene);
    video.seconds = timeline_seconds_.value_or(video.seconds);
  }
  return [video, path = saving_](Backend& backend, const Progress& progress) {
    return write_video(backend, video, path, std::nullopt, progress).warnings;
  };
}

std::optional<Notice> ExportDialog::update(Workspace& workspace) {
  browser_.draw();
  if (!job_ || !job_->is_done()) {
    workspace.export_progress = job_ ? std::optional(job_->progress()) : std::nullopt;
    return std::nullopt;
  }
  try {
    result_ = {.title = "Saved " + saving_.string()};
    for (Text warning : job_->take()) result_->lines.push_back(warning);
  } catch (const Cancelled&) {
    result_ = {.title = is_resumable_ ? "Cancelled. The same export resumes it." : "Cancelled."};
  } catch (const std::exception& error) {
    result_ = {.title = "The export failed", .lines = {error.what()}, .is_error = true};
  }
  job_.reset();
  workspace.wake_after(0);  // To lay out the result.
  return is_open_ ? std::nullopt : result_;
}

}  // namespace fieldscope
