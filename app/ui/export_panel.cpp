#include "app/ui/export_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/common/scene_formulas.h"
#include "app/common/sweep.h"
#include "app/common/typed_values.h"
#include "app/ui/widgets.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/export/poster.h"
#include "core/export/video_output.h"
#include "core/image/read_image.h"
#include "core/io/formats.h"
#include "core/scene/view_part.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using Text = const std::string&;

constexpr int usual_width = 3840;
constexpr int frames_to_lay_out = 3;

Size shaped_like(Size window, int width) {
  const double height = std::round(double(width) * window.height / window.width);
  return {width, static_cast<int>(std::clamp<double>(height, 1, Renderer::max_side))};
}

Scene framed(Scene scene, Size window, Size size) {
  require_found(scene.image, "Drop the image on the window first");
  scene = without_blank_layers(std::move(scene));
  scene.view = reframed(scene.view, window, size);
  return scene;
}

}  // namespace

void ExportPanel::draw(const Workspace& workspace, const Readout& readout) {
  ImGui::PushID("export");
  ImGui::Spacing();
  if (toggle("Export a picture or video", is_open_, full_width())) {
    is_open_ = !is_open_;
    frames_to_scroll_ = is_open_ ? frames_to_lay_out : 0;
  }
  if (is_open_ || job_) {
    begin_card("card");
    if (is_open_) {
      if (const auto chosen = segments(std::array{"Picture", "Zoom", "Sweep", "Flight"}, kind_)) {
        kind_ = static_cast<Kind>(*chosen);
        say("", false);
      }
      if (kind_ == zoom) note("From the home view to this one.", look().dim);
      if (kind_ == sweep) draw_sweep(workspace.scene);
      if (kind_ == flight) draw_keyframes(workspace.scene);
      draw_size(workspace);
      if (kind_ != picture) draw_length();
      row("File",
          kind_ == picture ? "A PNG, which opens again as this scene" : "An MP4, or a folder for numbered PNGs");
      boxes_.draw("file", file(), full_width(), [&](Text text) { file() = trimmed(text); });
    }
    job_ ? draw_progress() : draw_start(workspace, readout);
    if (!message_.empty()) note(message_, message_is_error_ ? look().error : look().dim);
    end_card();
  }
  if (frames_to_scroll_ > 0) {
    --frames_to_scroll_;
    ImGui::SetScrollHereY(1);
  }
  ImGui::PopID();
}

void ExportPanel::open() {
  is_open_ = true;
  say("", false);
}

Size ExportPanel::size(const Workspace& workspace) const {
  return kind_ == picture ? picture_size_.value_or(shaped_like(workspace.picture, usual_width)) : video_.size;
}

void ExportPanel::draw_size(const Workspace& workspace) {
  const Size now = size(workspace);
  row("Size", "In pixels. A width alone keeps the window's shape");
  boxes_.draw("size", std::to_string(now.width) + "x" + std::to_string(now.height), full_width(), [&](Text text) {
    const bool is_width = text.find_first_of("xX") == std::string::npos;
    const Size typed =
        is_width ? shaped_like(workspace.picture, static_cast<int>(evaluate_count(text, 1, Renderer::max_side)))
                 : read_size(text);
    if (kind_ == picture) {
      picture_size_ = typed;
    } else {
      video_.size = {typed.width, typed.height + (is_width ? typed.height % 2 : 0)};  // An MP4's must be even.
    }
  });
  row("Samples", "Anti-aliasing samples a pixel");
  boxes_.draw("samples", std::to_string(video_.options.samples), full_width(), [&](Text text) {
    video_.options.samples = static_cast<int>(evaluate_count(text, 1, RenderOptions::max_samples));
  });
}

void ExportPanel::draw_length() {
  row("Seconds");
  boxes_.draw("seconds", number_text(video_.seconds), full_width(),
              [&](Text text) { video_.seconds = evaluate_number(text, Video::min_seconds, Video::max_seconds); });
  row("Rate", "Frames a second");
  boxes_.draw("fps", std::to_string(video_.fps), full_width(),
              [&](Text text) { video_.fps = static_cast<int>(evaluate_count(text, 1, Video::max_fps)); });
}

void ExportPanel::draw_sweep(const Scene& scene) {
  const std::vector<std::string> names = sweepable_names(scene);
  std::string chosen = std::ranges::count(names, swept_) > 0 ? swept_ : names[0];
  row("Value");
  ImGui::SetNextItemWidth(full_width());
  if (ImGui::BeginCombo("##value", chosen.c_str())) {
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

void ExportPanel::draw_keyframes(const Scene& scene) {
  std::vector<Scene>& keyframes = video_.scenes;
  row("Keyframes", "The flight comes to rest at each of these scenes in turn");
  if (ImGui::Button("Add this view", {shared_width(2), 0})) keyframes.push_back(scene);
  ImGui::SameLine();
  if (ImGui::Button("Remove last", {full_width(), 0}) && !keyframes.empty()) keyframes.pop_back();
  note(std::to_string(keyframes.size()) + (keyframes.size() < 2 ? " so far. Add two or more." : " so far."),
       look().dim);
}

void ExportPanel::draw_start(const Workspace& workspace, const Readout& readout) {
  std::error_code ignored;
  const bool replaces = fs::is_regular_file(typed_path(file()), ignored);
  if (!ImGui::Button(replaces ? "Replace the existing file" : "Export", {full_width(), 0})) return;
  try {
    saving_ = fs::absolute(typed_path(file()), ignored);
    is_resumable_ = kind_ != picture;
    job_ = std::make_unique<ExportJob>(readout.backend, work(workspace, readout));
    say("", false);
  } catch (const BadInput& error) {
    say(error.what(), true);
  }
}

void ExportPanel::draw_progress() {
  const float button = px(66);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetColorU32(look().accent, 0.55F));
  ImGui::ProgressBar(float(job_->progress()), {width_before(button), 0});
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {button, 0})) job_->cancel();
}

ExportJob::Work ExportPanel::work(const Workspace& workspace, const Readout& readout) {
  if (saving_.empty()) throw BadInput("the file name is empty");
  const Size window = workspace.picture, to = size(workspace);
  const Scene scene = framed(workspace.scene, window, to);
  RenderOptions options = video_.options;
  const double scale = look().scale * ImGui::GetIO().DisplayFramebufferScale.x * enlargement(window, to);
  options.display_scale = std::clamp(float(scale), 0.5F, Poster::max_display_scale);
  if (kind_ == picture) {
    const OutputFile file = png_output(saving_.string());
    file.must_spare(scene.image.file);
    Poster poster{scene, to, options};
    // Another shape takes in more of the plane, which would change the automatic colours.
    if (readout.finished && !workspace.aids.stepped_limit) poster.settings = readout.render.layers;
    return [poster, file, window](Backend& backend, const Progress& progress) mutable {
      if (poster.settings.empty()) {
        Renderer renderer(backend);
        poster.settings =
            survey(renderer, poster.scene, poster.size, poster.options, [&](double) { progress(0); }, window);
      }
      return write_poster(backend, poster, file, progress).warnings;
    };
  }
  Video video = video_;
  video.options = options;
  video.window = window;
  video.kind = kind_ == zoom ? Video::Kind::zoom : kind_ == sweep ? Video::Kind::sweep : Video::Kind::flight;
  for (Scene& keyframe : video.scenes) keyframe = framed(keyframe, window, to);
  if (kind_ == zoom) video.scenes = {scene};
  if (kind_ == sweep) video.scenes = sweep_ends(scene, swept_, sweep_from_, sweep_to_);
  return [video, path = saving_](Backend& backend, const Progress& progress) {
    return write_video(backend, video, path, std::nullopt, progress).warnings;
  };
}

void ExportPanel::update(Workspace& workspace) {
  if (job_ && job_->is_done()) {
    try {
      std::string message = "Saved " + saving_.string();
      for (Text warning : job_->take()) message.append("\n").append(warning);
      say(message, false);
    } catch (const Cancelled&) {
      say(is_resumable_ ? "Cancelled. The same export resumes it." : "Cancelled.", false);
    } catch (const std::exception& error) {
      say(workspace.notice = error.what(), true);
    }
    job_.reset();
    return;  // One more frame lays out the message.
  }
  workspace.exporting = job_ != nullptr;
}

void ExportPanel::say(std::string message, bool is_error) {
  message_ = std::move(message);
  message_is_error_ = is_error;
  frames_to_scroll_ = is_open_ ? frames_to_lay_out : 0;
}

}  // namespace fieldscope
