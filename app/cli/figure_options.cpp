#include "app/cli/figure_options.h"

#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/scene_fields.h"
#include "core/scene/axis_scale.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

template <class Value>
Option choice_option(const char* name, const char* help, std::optional<Value>& value) {
  return {name, replaced(listed(names_of(Value())), ", ", "|"), help,
          [&value](const std::string& text) { value = Value(index_of_name(text, names_of(Value()))); }};
}

Option switch_option(const char* names, const char* help, std::optional<bool>& value) {
  return {names, "", help, [&value](const std::string& text) { value = text == "on"; }};
}

}  // namespace

OptionGroup FigureOptions::group() {
  return {
      "Figure",
      {switch_option("--frame,!--no-frame", "A frame round the view, with the labels and titles outside it", frame_),
       {"--x-title", "CAPTION", "The x axis's title, which may hold $mathematics$",
        [this](const std::string& text) { titles_[0] = figure_text(text); }},
       {"--y-title", "CAPTION", "The y axis's title",
        [this](const std::string& text) { titles_[1] = figure_text(text); }},
       choice_option("--x-scale", "Ticks at round numbers, at multiples of pi, or on a logarithmic axis", scales_[0]),
       choice_option("--y-scale", "The same for y", scales_[1]),
       switch_option("--polar-grid,!--no-polar-grid", "A grid of rings and spokes", polar_grid_),
       {"--line-style", "STYLE", "solid, dashed or dotted, for all plots; or a list with one for each",
        [this](const std::string& text) {
          if (trimmed(text).empty()) throw BadInput("the style is empty");
          for (const std::string_view name : split(text, ','))
            line_styles_.push_back(LineStyle(index_of_name(name, names_of(LineStyle()))));
        },
        true},
       switch_option("--legend,!--no-legend", "A legend, which names each plot by its formula", legend_),
       {"--legend-text", "CAPTION", "What the legend calls a plot; once for each in turn, and '' leaves one out",
        [this](const std::string& text) { legend_texts_.push_back(figure_text(text)); }, true},
       {"--legend-corner", "CORNER", listed(names_of(LegendCorner())) + " (default top-right)",
        [this](const std::string& text) {
          legend_corner_ = LegendCorner(index_of_name(text, names_of(LegendCorner())));
        }},
       {"--background", "KIND", "theme, white or transparent (default theme)",
        [this](const std::string& text) { background_ = Ground(index_of_name(text, names_of(Ground()))); }},
       {"--colour-bar", "PLACE", "auto, beside, inside or none (default auto: beside, in an export with axes)",
        [this](const std::string& text) {
          colour_bar_ = ColourBarPlace(index_of_name(text, names_of(ColourBarPlace())));
        }}}};
}

void FigureOptions::apply(Scene& scene, Size picture, bool is_new) const {
  Figure& figure = scene.figure;
  const AxisScale x = scales_[0].value_or(figure.x.scale), y = scales_[1].value_or(figure.y.scale);
  set_scales(scene, picture, x, y);
  if (is_new && figure.logarithmic().any()) scene.view = home_view(scene);
  for (const Layer& layer : scene.layers) {
    if ((scales_[0] || scales_[1]) && layer.visible && !follows_axes(layer, figure))
      throw BadInput(std::format("a layer of the kind '{}' cannot be drawn on logarithmic axes",
                                 layer_kind_names()[layer.content.index()]));
  }
  figure.x.title = titles_[0].value_or(figure.x.title);
  figure.y.title = titles_[1].value_or(figure.y.title);
  figure.frame = frame_.value_or(figure.frame);
  figure.polar_grid = polar_grid_.value_or(figure.polar_grid);
  figure.legend = legend_.value_or(figure.legend || legend_corner_ || !legend_texts_.empty());
  figure.legend_corner = legend_corner_.value_or(figure.legend_corner);
  figure.background = background_.value_or(figure.background);
  figure.colour_bar = colour_bar_.value_or(figure.colour_bar);
  scene.axes = scene.axes || needs_axes();
  scene.grid = scene.grid || polar_grid_ == true;
  if (is_new && figure.background != Ground::theme) scene.theme = Theme::light;  // Most pages are.
  apply_to_lines(scene);
}

void FigureOptions::apply_to_lines(Scene& scene) const {
  std::vector<Layer*> plots;
  for (Layer& layer : scene.layers) {
    if (!fills_picture(layer)) plots.push_back(&layer);
  }
  if (legend_texts_.size() > plots.size())
    throw BadInput(
        std::format("--legend-text is given {} times, but the plots number {}", legend_texts_.size(), plots.size()));
  for (size_t at = 0; at < legend_texts_.size(); ++at) plots[at]->legend = legend_texts_[at];
  if (line_styles_.empty()) return;
  if (plots.empty()) throw BadInput("--line-style needs a --plot");
  if (line_styles_.size() != 1 && line_styles_.size() != plots.size())
    throw BadInput(
        std::format("--line-style lists {} styles, but the plots number {}", line_styles_.size(), plots.size()));
  for (size_t at = 0; at < plots.size(); ++at) {
    if (LineStyle* style = line_style_of(*plots[at])) *style = line_styles_[at % line_styles_.size()];
  }
}

void FigureOptions::check(const Scene& scene) const {
  if (needs_axes() && !scene.axes) throw BadInput("--no-axes conflicts with --frame, --x-title and --y-title");
  if (polar_grid_ == true && !scene.grid) throw BadInput("--no-grid conflicts with --polar-grid");
  if (polar_grid_ == true && scene.figure.logarithmic().any())
    throw BadInput("--polar-grid conflicts with logarithmic axes");
  if (legend_ == false && (legend_corner_ || !legend_texts_.empty()))
    throw BadInput("--no-legend conflicts with --legend-text and --legend-corner");
}

}  // namespace fieldscope
