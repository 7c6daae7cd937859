#include "core/export/page/lesson_page.h"

#include <algorithm>
#include <format>

#include "core/base/embedded_file.h"
#include "core/base/text.h"
#include "core/export/margins.h"
#include "core/export/page/markup.h"
#include "core/export/page/page_slider.h"
#include "core/export/poster.h"
#include "core/image/read_image.h"
#include "core/io/webp.h"
#include "core/layers/kinds.h"
#include "core/typeset/reading.h"

namespace fieldscope {

// From assets/page.
std::span<const EmbeddedFile> embedded_page_files();

namespace {

// A slider has no more values than these, and fewer once all sliders together would have more than `usual_frames`.
constexpr size_t most_slider_values = 51, fewest_slider_values = 5, usual_frames = 600;
// A step's own picture is looked at longest, and may take as many bytes as this many other frames.
constexpr size_t own_picture_shares = 3;
// At this height lines and labels have their usual size, so that they can still be read on a phone.
constexpr float plain_height = 450;
// The browser itself holds the page to needing nothing else.
constexpr const char* page_policy =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'";

std::string value_words(double value) { return replaced(std::format("{:.8g}", value), "-", "−"); }

std::string head_of(const Lesson& lesson) {
  return std::format(R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{0}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>
{2}</style>
</head>
<body>
<header dir="auto"><h1>{1}</h1><p>{3}</p></header>
<main>
)",
                     page_policy, escaped_html(lesson.title), find_embedded(embedded_page_files(), "lesson.css"),
                     escaped_html(lesson.summary));
}

std::string foot_of_page() {
  return std::format("</main>\n<footer>Drawn with Fieldscope</footer>\n<script>\n{}</script>\n</body>\n</html>\n",
                     find_embedded(embedded_page_files(), "lesson.js"));
}

// What the window has other controls for stands still here: the formula, and the other parameters.
std::string fixed_parts_of(const LessonStep& step, const std::optional<PageSlider>& moving) {
  std::string html;
  for (const LessonSlider& slider : step.sliders) {
    if (moving && moving->slider == slider) continue;
    for (const Parameter& letter : step.scene.parameters) {
      if (slider.kind != LessonSlider::Kind::parameter || letter.name != slider.name) continue;
      const DecimalComplex value{letter.value, letter.imaginary.value_or(Decimal())};
      html += latex_html(name_in_latex(letter.name) + "=" + (letter.imaginary ? value.text() : value.re.text()), true);
    }
    if (slider.kind != LessonSlider::Kind::formula || step.scene.layers.empty()) continue;
    const std::vector<LayerFormula> formulas = formulas_of(step.scene.layers.back());
    if (formulas.empty() || formulas[0].text.empty()) continue;
    for (const std::string& latex : reading_in_latex(formulas[0].text, formulas[0].dialect, formulas[0].start))
      html += latex_html(latex, true);
  }
  return html.empty() ? "" : R"(<div class="fixed">)" + html + "</div>";
}

// A step, but for its pictures.
struct PageSection {
  std::optional<PageSlider> slider;
  std::string opening, control, closing;

  size_t shares() const { return own_picture_shares + (slider ? slider->values.size() - 1 : 0); }
  size_t text_bytes() const {
    constexpr size_t tags_of_a_frame = 200;
    return opening.size() + control.size() + closing.size() + tags_of_a_frame * shares();
  }
};

PageSection section_of(const Lesson& lesson, size_t index, size_t most_values) {
  const LessonStep& step = lesson.steps[index];
  PageSection section{.slider = page_slider_of(step, most_values)};
  section.opening = std::format(R"(<section id="step-{}" tabindex="-1">)", index + 1);
  if (lesson.steps.size() > 1 || !step.title.empty()) {
    section.opening +=
        std::format(R"(<h2 dir="auto"><span class="number">{}</span> {}</h2>)", index + 1, prose_html(step.title));
  }
  if (const std::optional<PageSlider>& slider = section.slider) {
    // Without scripts it could not move, so they reveal it.
    section.control = std::format(
        R"(<label hidden><span>{}</span><input type="range" min="0" max="{}" value="{}" autocomplete="off"><output></output></label>)",
        slider->name, slider->values.size() - 1, slider->own);
  }
  section.closing = R"(<div class="caption">)";
  for (const std::string_view paragraph : split(step.caption, '\n'))
    section.closing += R"(<p dir="auto">)" + prose_html(paragraph) + "</p>";
  section.closing += fixed_parts_of(step, section.slider) + "</div></section>\n";
  return section;
}

template <class Work>
void in_step(size_t index, const Work& work) try {
  work();
} catch (const BadInput& error) {
  throw BadInput(std::format("step {}: {}", index + 1, error.what()));
}

class PageWriter {
 public:
  PageWriter(Backend& backend, const LessonPage& page, const Progress& progress)
      : page_(page), progress_(progress), renderer_(backend), options_(page.options) {
    const float growth = float(std::min(page.size.width, page.size.height)) / plain_height;
    options_.display_scale = std::clamp(options_.display_scale * growth, 0.5F, Poster::max_display_scale);
    plan();
  }

  void write(const ByteSink& append) {
    append(head_of(page_.lesson));
    for (size_t index = 0; index < sections_.size(); ++index) in_step(index, [&] { write_section(index, append); });
    append(foot_of_page());
  }

  const ExportWarnings& warnings() const { return warnings_; }

 private:
  // Finds every mistake before anything is drawn, and the room that the text leaves for pictures.
  void plan() {
    const std::vector<LessonStep>& steps = page_.lesson.steps;
    const auto sliders = static_cast<size_t>(std::ranges::count_if(
        steps, [](const LessonStep& step) { return page_slider_of(step, fewest_slider_values).has_value(); }));
    const size_t most_values =
        std::clamp(usual_frames / std::max<size_t>(sliders, 1), fewest_slider_values, most_slider_values);
    size_t text_bytes = head_of(page_.lesson).size() + foot_of_page().size();
    for (size_t index = 0; index < steps.size(); ++index) {
      progress_(0);
      in_step(index, [&] {
        require_found(steps[index].scene.image, "Put it back, or correct its name in the lesson");
        renderer_.show(scene_of_step(steps[index]), page_.size, options_);
        sections_.push_back(section_of(page_.lesson, index, most_values));
      });
      all_shares_ += sections_.back().shares();
      text_bytes += sections_.back().text_bytes();
      if (text_bytes > page_.most_bytes / 2) {
        throw BadInput(std::format("a page may take {:g} MB, and this lesson's text would take more than half of that",
                                   double(page_.most_bytes) / 1e6));
      }
    }
    room_ = page_.most_bytes - text_bytes;
  }

  // The address that holds the picture.
  std::string draw(const Scene& scene, size_t shares, WebpEncoder& encoder) {
    renderer_.show(with_margins(scene, page_.size, options_.display_scale), page_.size, options_);
    const auto report = [&](double part) {
      progress_((double(done_shares_) + part * double(shares)) / double(all_shares_));
    };
    flat_.see(finish(renderer_, report, step_warnings_));
    const size_t allowance = room_ / (all_shares_ - done_shares_) * shares;
    const std::string text = base64(encoder.encode(renderer_.picture(), page_.size, allowance / 4 * 3));
    room_ -= std::min(text.size(), room_);
    done_shares_ += shares;
    if (encoder.has_shrunk()) {
      warnings_.insert(std::format("Some pictures have fewer pixels, to keep the page within {:g} MB.",
                                   double(page_.most_bytes) / 1e6));
    }
    return "data:image/webp;base64," + text;
  }

  void write_section(size_t index, const ByteSink& append) {
    const LessonStep& step = page_.lesson.steps[index];
    const PageSection& section = sections_[index];
    flat_ = {};
    step_warnings_.clear();
    WebpEncoder own_encoder, frame_encoder;
    append(section.opening);
    append(std::format(R"(<figure><img alt="The picture of step {}" width="{}" height="{}" src="{}">)", index + 1,
                       page_.size.width, page_.size.height,
                       draw(scene_of_step(step), own_picture_shares, own_encoder)));
    if (const std::optional<PageSlider>& slider = section.slider) {
      append(section.control + "<template>\n");
      for (size_t at = 0; at < slider->values.size(); ++at) {
        const std::string source =
            at == slider->own ? ""
                              : std::format(R"( src="{}")", draw(scene_of_step(step, *slider, at), 1, frame_encoder));
        append(std::format("<img alt=\"{}\"{}>\n", value_words(slider->values[at]), source));
      }
      append("</template>");
    }
    append("</figure>" + section.closing);

    add_image_warning(step.scene, step_warnings_);
    if (step.inset || step.orbit || step.launches)
      step_warnings_.insert("A page leaves out the inset, pinned orbits and the launches.");
    for (const std::string& warning : flat_.with(step_warnings_))
      warnings_.insert(std::format("Step {}: {}", index + 1, warning));
  }

  const LessonPage& page_;
  const Progress& progress_;
  Renderer renderer_;
  RenderOptions options_;
  std::vector<PageSection> sections_;
  size_t all_shares_ = 0, done_shares_ = 0, room_ = 0;
  FlatLayers flat_;
  ExportWarnings warnings_, step_warnings_;
};

}  // namespace

bool is_web_page(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".html" || extension == ".htm";
}

Lesson lesson_of_one_scene(const Scene& scene, const std::string& title) {
  LessonStep step{.scene = scene, .sliders = {{LessonSlider::Kind::formula, "formula"}}};
  for (const Parameter& parameter : scene.parameters)
    step.sliders.push_back({LessonSlider::Kind::parameter, parameter.name});
  return {.title = title, .steps = {step}};
}

ExportWarnings write_lesson_page(Backend& backend, const LessonPage& page, const OutputFile& file,
                                 const Progress& progress) {
  if (std::max(page.size.width, page.size.height) > LessonPage::max_side)
    throw BadInput(std::format("a page's pictures may be at most {} pixels a side", LessonPage::max_side));
  file.must_spare(page.lesson.file);
  for (const LessonStep& step : page.lesson.steps) file.must_spare(step.scene.image.file);
  PageWriter writer(backend, page, progress);
  file.stream([&](const ByteSink& append) { writer.write(append); });
  return writer.warnings();
}

}  // namespace fieldscope
