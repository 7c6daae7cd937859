#include "app/cli/scene_options.h"

#include <algorithm>

#include "app/cli/file_options.h"
#include "app/cli/progress_bar.h"
#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/teach/library.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/cloud/cloud_view.h"
#include "core/escape/critical_point.h"
#include "core/files/tracks.h"
#include "core/formula/shared_formula.h"
#include "core/layers/shared_definitions.h"
#include "core/math/typed_numbers.h"
#include "core/rays/ray_angle.h"
#include "core/render/palette.h"
#include "core/scene/axis_scale.h"
#include "core/scene/linked_layers.h"
#include "core/scene/placement.h"
#include "core/scene/presets.h"
#include "core/timeline/keyframes.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

std::pair<std::string, std::string> read_assignment(std::string_view text) {
  const auto sides = split(text, '=');
  if (sides.size() != 2) throw BadInput(quoted_excerpt(text) + " is not of the form a=1.5");
  read_number(evaluate_parameter(sides[1]).re.text());
  return {read_name(sides[0]), std::string(sides[1])};
}

std::string checked_complex(Text text) {
  evaluate_complex(text);
  return text;
}

View view_within(const std::vector<Decimal>& edges, const Figure& figure = {}) {
  return view_from_bounds(coordinate_on(figure.x, edges[0]), coordinate_on(figure.x, edges[1]),
                          coordinate_on(figure.y, edges[2]), coordinate_on(figure.y, edges[3]));
}

// A blank one would pass for a layer whose formula is yet to be typed.
std::string read_formula(Text text) {
  if (trimmed(text).empty()) throw BadInput("the formula is empty");
  return text;
}

bool sets_first_z(Text start) {
  try {
    const std::shared_ptr<const Formula> formula = shared_formula(start, Dialect::start);
    return formula->state.empty() || !formula->graph[formula->root].is(Variable::z);
  } catch (const FormulaError& error) {
    if (start.find('=') == std::string::npos) return true;
    throw BadInput(explain(error, start));
  }
}

}  // namespace

std::vector<OptionGroup> SceneOptions::groups() {
  return {layer_group(),   view_group(),       finder_.group(), look_group(),    flows_.group(),
          figure_.group(), colouring_.group(), clouds_.group(), images_.group(), blending_.group()};
}

std::vector<OptionGroup> SceneOptions::groups_with_lock() {
  std::vector<OptionGroup> all = groups();
  std::ranges::find(all, colouring_.group().heading, &OptionGroup::heading)
      ->options.push_back(colouring_.lock_option());
  return all;
}

OptionGroup SceneOptions::layer_group() {
  return {
      "What to draw",
      {{"file", "FILE",
        "Start from a scene (.toml, or a .png or .tif that carries one), lesson, image or location: " +
            extensions_of(FileKind::location),
        [this](Text text) { file_ = text; }},
       {"--preset", "NAME", "Start from one of: " + listed(presets(), &Preset::name),
        [this](Text text) { preset_ = find_preset(text).scene; }},
       {"--lesson", "NAME",
        "A built-in lesson: iteration, julia, conics, launches, diffraction, derivative, series, phase, conformal, "
        "chaos",
        [this](Text text) { lesson_ = {find_lesson(text).lesson}; }},
       {"--step", "N", "The lesson's step to start from (default 1)",
        [this](Text text) { step_ = evaluate_count(text, 1, Lesson::max_steps); }},
       {"--time", "SECONDS", "The moment of the scene's timeline to start from (default the scene as it was saved)",
        [this](Text text) { time_ = evaluate_number(text, 0, Timeline::max_seconds); }},
       {"--julia", "C", "The Julia set of c = C, such as -0.8+0.156i: each pixel is a first z",
        [this](Text text) { julia_ = checked_complex(text); }},
       {"--mandelbrot", "", "The Mandelbrot plane: each pixel is a c",
        [this](Text text) { mandelbrot_ = text == "on"; }},
       {"--iterate", "F", "The map, in z, c, zprev, iter and pixel (default z^2+c); several take turns",
        [this](Text text) { maps_.push_back(read_formula(text)); }, true},
       {"--start", "F",
        "The first z (default 0, or a critical point if 0 is useless), or all state, as in 'z = 0; w = c'",
        [this](Text text) { start_ = text; }},
       {"--until", "CONDITION", "Ends an orbit in place of the bailout, such as '|z - zprev| < 1e-6'",
        [this](Text text) { until_ = read_formula(text); }},
       {"--iterations", "N",
        "The iteration limit (default automatic); for --cloud escaping, also three: RED,GREEN,BLUE",
        [this](Text text) { iterations_ = read_iteration_limits(text); }},
       {"--bailout", "R", "The escape radius (default 256, or none for maps like Newton's)",
        [this](Text text) { bailout_ = evaluate_number(text, FractalLayer::min_bailout, FractalLayer::max_bailout); }},
       {"--rays", "ANGLES", "External rays of z^2+c, in turns, such as 1/3,2/3 or the binary .0(01)",
        [this](Text text) {
          rays_ = read_angles(text);
          if (rays_->empty()) throw BadInput("give at least one angle, such as 1/3");
        }},
       {"--plot", "F",
        "An equation or inequality in x and y, a curve or point (X, Y), or a flow x' = F; y' = G; may be repeated",
        [this](Text text) { plots_.push_back(read_formula(text)); }, true},
       {"--field", "F", "A real function of x and y, or a complex one of z",
        [this](Text text) { field_ = read_formula(text); }},
       {"--set", "a=1.5", "A parameter's value, such as 1.5, pi/4 or, in a map, 1+2i (default 1); may be repeated",
        [this](Text text) { values_.push_back(read_assignment(text)); }, true}}};
}

OptionGroup SceneOptions::view_group() {
  return {"View",
          {{"--center", "X,Y", "The middle of the picture, with any number of digits",
            [this](Text text) { center_ = checked_complex(text); }},
           {"--span", "H", "The picture's height in the plane, such as 2.4 or 3e-1000",
            [this](Text text) { span_ = evaluate_decimal(text); }},
           {"--rotate", "DEG", "Turns the view anticlockwise",
            [this](Text text) {
              rotation_ = evaluate_degrees(text);
              warn("--rotate", doubt_about_angle(text));
            }},
           {"--bounds", "X0,X1,Y0,Y1", "The view by its edges; pixels need not be square", [this](Text text) {
              edges_ = read_list(text, "X0,X1,Y0,Y1");
              bounds_ = view_within(edges_);
              warn("--bounds", doubt_about_comma(text));
            }}}};
}

OptionGroup SceneOptions::look_group() {
  return {
      "Look",
      {{"--palette", "NAME|FILE",
        "For a fractal or field: " + listed(palettes(), &Palette::name) +
            "; for a fractal, also a .gpl, .map or .ugr file",
        [this](Text text) {
          if (text.find_first_of("./") == std::string::npos) {
            palette_ = find_palette(text).name;
          } else {
            gradient_ = read_palette_argument(text, warnings_);
            palette_file_ = palette_file_in(text);
          }
        }},
       {"--theme", "light|dark", "The background and axes (default light for plots alone)",
        [this](Text text) { theme_ = read_choice(text, {"light", "dark"}) == "light" ? Theme::light : Theme::dark; }},
       {"--axes,!--no-axes", "", "Axes with labels (default on, but for fractals)",
        [this](Text text) { axes_ = text == "on"; }},
       {"--grid,!--no-grid", "", "Grid lines (default on for plots alone)",
        [this](Text text) { grid_ = text == "on"; }},
       {"--line-width", "PIXELS", "Of plotted curves (default 2.5)",
        [this](Text text) {
          line_width_ = evaluate_number(text, PlotLayer::min_line_width, PlotLayer::max_line_width);
        }},
       {"--range", "LOW,HIGH", "A real field's values at the palette's ends (default automatic)",
        [this](Text text) {
          range_ = read_range(text);
          warn("--range", doubt_about_comma(text));
        }},
       {"--contours,!--no-contours", "", "Contour lines on a field", [this](Text text) { contours_ = text == "on"; }}}};
}

SceneOptions SceneOptions::for_file(const std::string& file) const {
  SceneOptions options = *this;
  options.file_ = file;
  return options;
}

std::vector<std::string> SceneOptions::inputs(const Scene& scene) const {
  return {file_in(file_).string(), palette_file_, scene.image.file};
}

void SceneOptions::warn(const std::string& option, const std::optional<std::string>& doubt) {
  if (doubt) print_warnings({warnings_.emplace_back(option + ": " + *doubt)});
}

// The window shows a formula's doubts under its box, so they are not kept.
void SceneOptions::report_doubts(Scene& scene) {
  if (julia_) warn("--julia", doubt_about_comma(*julia_, fractal_radius));
  const bool has_fractal = find_layer<FractalLayer>(scene) != nullptr;
  if (center_)
    warn("--center", has_fractal ? doubt_about_comma(*center_, fractal_radius) : doubt_about_comma(*center_));
  for (const std::string& doubt : doubts_about_formulas(scene)) print_warnings({doubt});
}

int SceneOptions::digits(const Scene& scene) const {
  return digits_for_span(bounds_ ? bounds_->span : span_.value_or(scene.view.span));
}

void SceneOptions::choose_start(Size picture) {
  if (lesson_.lesson && (preset_ || !file_.empty())) throw BadInput("--lesson conflicts with a file and with --preset");
  if (!file_.empty()) {
    if (preset_) throw BadInput("a file and --preset conflict: start from one of them");
    const Opened opened = read_scene_argument(file_, picture, lists_entries_, warnings_);
    entries_ = opened.entries;
    preset_ = opened.scene;
    lesson_ = {opened.lesson};
  }
  if (!lesson_.lesson) {
    if (step_) throw BadInput("--step needs a lesson");
    return;
  }
  const std::vector<LessonStep>& steps = lesson_.lesson->steps;
  lesson_.step = step_.value_or(1) - 1;
  if (lesson_.step >= steps.size()) throw BadInput("--step: the lesson's last step is " + std::to_string(steps.size()));
  preset_ = steps[lesson_.step].scene;
}

void SceneOptions::go_to_time() {
  if (!preset_ || preset_->timeline.tracks.empty()) throw BadInput("--time needs a scene that has a timeline");
  const Timeline& timeline = preset_->timeline;
  if (timeline.repeat == Repetition::once && *time_ > timeline.length())
    warn("--time",
         "the timeline ends at " + Decimal::from_double(timeline.length()).text() + " s, so its end is drawn");
  // The end of a loop is a moment of its own, unless its tracks join up.
  const double time = *time_ <= timeline.length() ? *time_ : time_after(timeline, *time_);
  preset_ = with_colours_cycled(scene_at_time(*preset_, time), *time_);
  at_place("--time", [&] { check_whole_scene(*preset_); });
}

std::vector<std::string> SceneOptions::overridden_tracks(Scene scene) const {
  std::vector<std::string> paths;
  Scene start = preset_.value_or(scene);
  const std::vector<Trackable> now = trackables_of(scene), before = trackables_of(start);
  for (const Track& track : scene.timeline.tracks) {
    const Trackable *own = trackable_for(track, now), *old = trackable_for(track, before);
    if (own != nullptr && old != nullptr && own->get() != old->get())
      paths.push_back(whole_path(scene, track.layer, track.path));
  }
  return paths;
}

Scene SceneOptions::scene(Size picture) {
  choose_start(picture);
  if (time_) go_to_time();
  Scene scene = laid_over_start(picture);
  report_doubts(scene);
  return scene;
}

Lesson SceneOptions::whole_lesson(Size picture) {
  Lesson lesson = *lesson_.lesson;
  if (step_) lesson.steps = {lesson_.lesson->steps[lesson_.step]};
  for (size_t index = 0; index < lesson.steps.size(); ++index) {
    preset_ = lesson.steps[index].scene;
    try {
      lesson.steps[index].scene = laid_over_start(picture);
    } catch (const BadInput& error) {
      throw BadInput("step " + std::to_string(lesson_.step + index + 1) + ": " + error.what());
    }
  }
  return lesson;
}

Scene SceneOptions::laid_over_start(Size picture) {
  const bool names_a_layer =
      names_a_fractal() || clouds_.names_a_cloud() || field_ || !plots_.empty() || images_.names_an_image();
  Scene scene = preset_.value_or(names_a_layer ? Scene() : presets().front().scene);
  if (!apply_cloud(scene)) apply_fractal(scene);
  apply_field(scene);
  apply_plots(scene);
  follow_links(scene);
  colouring_.apply(scene);
  share_definitions(scene);
  keep_set_names_as_sliders(scene);
  clouds_.apply(scene);
  flows_.apply(scene);
  images_.apply(scene);
  blending_.apply(scene);
  apply_range(scene);
  apply_palette(scene);
  apply_parameters(scene);
  if (!preset_) use_default_look(scene);
  if (const auto* cloud = find_layer<CloudLayer>(scene); cloud != nullptr && !preset_ && !span_ && !bounds_)
    scene.view = view_of_cloud(*cloud, scene.parameters, picture);
  figure_.apply(scene, picture, !preset_);
  scene.axes = axes_.value_or(scene.axes);
  scene.grid = grid_.value_or(scene.grid);
  scene.theme = theme_.value_or(scene.theme);
  figure_.check(scene);
  fits_image_ = find_layer<ImageLayer>(scene) != nullptr && !span_ && !bounds_ &&
                (!preset_ || scene.view == home_view(scene, picture));
  apply_view(scene);
  refit(scene, picture);
  finder_.apply(scene, picture);
  return scene;
}

void SceneOptions::refit(Scene& scene, std::optional<Size> picture) const {
  if (fits_image_) scene.view.span = (picture ? home_view(scene, layer_size(scene, *picture)) : home_view(scene)).span;
}

bool SceneOptions::apply_cloud(Scene& scene) const {
  clouds_.make_cloud(scene);
  auto* cloud = find_layer<CloudLayer>(scene);
  if (cloud == nullptr || (!clouds_.names_a_cloud() && find_layer<FractalLayer>(scene) != nullptr)) return false;
  if (until_ && bailout_) throw BadInput("--until and --bailout conflict: put the radius in the condition");
  if (rays_) throw BadInput("--rays needs a fractal, and a cloud is none");
  if (julia_ && cloud->cloud != CloudKind::attractor)
    throw BadInput("--julia fixes c, which suits only --cloud attractor; other clouds choose their own");
  if (julia_) set_value(parameter_named(scene, "c"), evaluate_complex(*julia_));
  CloudOptions::apply_map(*cloud, {maps_, start_, until_, iterations_, bailout_});
  return true;
}

void SceneOptions::apply_fractal(Scene& scene) const {
  if (iterations_.size() > 1) throw BadInput("--iterations: three limits need --cloud escaping");
  if (julia_ && mandelbrot_) throw BadInput("--julia and --mandelbrot conflict: choose one plane");
  if (find_layer<FractalLayer>(scene) == nullptr && names_a_fractal()) {
    scene.layers.insert(scene.layers.begin(), {FractalLayer{.plane = Plane::mandelbrot}});
  }
  auto* fractal = find_layer<FractalLayer>(scene);
  if (fractal == nullptr) {
    if (!iterations_.empty() || bailout_)
      throw BadInput("--iterations and --bailout need a fractal, such as --mandelbrot");
    if (rays_) throw BadInput("--rays needs a fractal, such as --mandelbrot");
    return;
  }
  const Plane plane_before = fractal->plane;
  if (julia_ || mandelbrot_) fractal->plane = julia_ ? Plane::julia : Plane::mandelbrot;
  if (julia_) fractal->c = evaluate_complex(*julia_, digits(scene));
  apply_program(*fractal);
  if (!iterations_.empty()) fractal->iterations = iterations_.front();
  fractal->rays = rays_.value_or(fractal->rays);
  if (fractal->plane != plane_before) scene.view = home_view(scene);
}

void SceneOptions::apply_program(FractalLayer& fractal) const {
  if (until_ && bailout_) throw BadInput("--until and --bailout conflict: put the radius in the condition");
  if (start_ && fractal.plane == Plane::julia && sets_first_z(*start_)) {
    throw BadInput("--start needs the Mandelbrot plane to set z: in a Julia set the pixel is the first z");
  }
  if (!maps_.empty()) {
    fractal.formula = maps_.front();
    fractal.turns.assign(maps_.begin() + 1, maps_.end());
  }
  fractal.start = start_.value_or(fractal.start);
  if (!start_ && (!maps_.empty() || mandelbrot_) && fractal.plane == Plane::mandelbrot && fractal.turns.empty() &&
      fractal.start == FractalLayer().start) {
    if (const std::optional<std::string> better = better_start(fractal.formula)) {
      fractal.start = *better;
      print_warnings({explain_better_start(*better)});  // The window says it under the start's box.
    }
  }
  if (bailout_) fractal.bailout = bailout_;
  fractal.until = until_.value_or(bailout_ ? "" : fractal.until);
}

void SceneOptions::apply_field(Scene& scene) const {
  if (field_ && find_layer<FieldLayer>(scene) == nullptr) {
    const bool over_fractal = find_layer<FractalLayer>(scene) != nullptr;
    scene.layers.insert(scene.layers.begin() + (over_fractal ? 1 : 0), {FieldLayer()});
  }
  auto* field = find_layer<FieldLayer>(scene);
  if (field == nullptr) {
    if (contours_) throw BadInput("--contours needs a --field");
    return;
  }
  field->formula = field_.value_or(field->formula);
  field->contours = contours_.value_or(field->contours);
}

void SceneOptions::apply_range(Scene& scene) const {
  if (!range_) return;
  auto* field = find_layer<FieldLayer>(scene);
  auto* image = find_layer<ImageLayer>(scene);
  if (field == nullptr && image == nullptr) throw BadInput("--range needs a --field or an --image");
  (field != nullptr ? field->range : image->range) = range_;
}

void SceneOptions::apply_plots(Scene& scene) const {
  for (const std::string& formula : plots_)
    scene.layers.push_back({line_layer_for(formula, LayerKind<PlotLayer>::fresh(scene))});
  if (!line_width_) return;
  if (std::ranges::all_of(scene.layers, fills_picture)) throw BadInput("--line-width needs a --plot");
  for_each_line_layer(scene, [&](auto& layer) { layer.line_width = static_cast<float>(*line_width_); });
}

// In "y = zeta(x)" with --set zeta=2, zeta is a slider; so are a shared constant and a curve's t.
void SceneOptions::keep_set_names_as_sliders(Scene& scene) const {
  const auto has_every_name = [&](const Scene& one) {
    const std::vector<std::string> in_use = parameters_in_use(one);
    return std::ranges::all_of(values_, [&](const auto& value) { return std::ranges::count(in_use, value.first) > 0; });
  };
  if (preset_ || has_every_name(scene)) return;
  Scene plain = scene;
  plain.layers.resize(scene.layers.size() - plots_.size());
  for (const std::string& formula : plots_) {
    PlotLayer plot = LayerKind<PlotLayer>::fresh(plain);
    plot.formula = formula;
    plot.line_width = static_cast<float>(line_width_.value_or(plot.line_width));
    plain.layers.push_back({plot});
  }
  try {
    keep_sliders_apart_from_functions(plain);
    keep_definitions_apart(plain);
    if (has_every_name(plain)) scene = plain;
  } catch (const FormulaError&) {  // NOLINT(bugprone-empty-catch): the name is then reported as unknown.
  }
}

void SceneOptions::apply_palette(Scene& scene) const {
  if (!gradient_.empty()) use_gradient(scene, gradient_);
  if (!palette_) return;
  auto* fractal = find_layer<FractalLayer>(scene);
  auto* field = find_layer<FieldLayer>(scene);
  auto* image = find_layer<ImageLayer>(scene);
  auto* cloud = find_layer<CloudLayer>(scene);
  if (cloud != nullptr) {
    if (cloud->has_three_limits()) throw BadInput("--palette needs one limit: three are drawn as red, green and blue");
    cloud->palette = *palette_;
    cloud->gradient.clear();
  } else if (fractal == nullptr && field == nullptr && image == nullptr) {
    throw BadInput("--palette needs a fractal, a --field or an --image");
  }
  if (image != nullptr) image->palette = *palette_;
  if (fractal != nullptr) {
    fractal->colouring.palette = *palette_;
    fractal->colouring.gradient.clear();
    fractal->colouring.rainbow_basins = false;
  }
  if (field != nullptr) field->palette = *palette_;
}

void SceneOptions::apply_parameters(Scene& scene) const {
  const std::vector<std::string> in_use = parameters_in_use(scene);
  for (const std::string& name : in_use) parameter_named(scene, name);
  for (const auto& [name, value] : values_) {
    if (std::ranges::find(in_use, name) == in_use.end()) {
      throw BadInput("--set: no formula has a parameter " + quoted_excerpt(name) +
                     (in_use.empty() ? "" : "; they have " + listed(scene.parameters, &Parameter::name)));
    }
    if (std::ranges::count(values_, name, &std::pair<std::string, std::string>::first) > 1) {
      throw BadInput("--set: " + quoted_excerpt(name) + " may be set only once");
    }
    set_value(parameter_named(scene, name), evaluate_parameter(value, digits(scene)));
  }
  check_complex_parameters(scene);
}

void SceneOptions::apply_view(Scene& scene) const {
  if (bounds_ && (center_ || span_ || rotation_)) {
    throw BadInput("--bounds conflicts with --center, --span and --rotate: give the view one way");
  }
  View& view = scene.view;
  const Figure& figure = scene.figure;
  if (bounds_) view = at_place("--bounds", [&] { return view_within(edges_, figure); });
  if (center_) {
    const DecimalComplex center = evaluate_complex(*center_, digits(scene));
    view.center = at_place("--center", [&] {
      return DecimalComplex{coordinate_on(figure.x, center.re), coordinate_on(figure.y, center.im)};
    });
  }
  view.span = span_.value_or(view.span);
  if (span_ && !figure.logarithmic().any()) view.width.reset();
  // A typed view must not be turned or mirrored just because some preset has the same formula.
  if (!preset_) view = {.center = view.center, .span = view.span, .width = view.width};
  view.rotation_degrees = rotation_.value_or(view.rotation_degrees);
  validate(view);
}

}  // namespace fieldscope
