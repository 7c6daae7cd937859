#include "app/cli/find_options.h"

#include <iostream>
#include <thread>

#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

Skew read_skew(std::string_view text) {
  const auto parts = split(text, ',');
  if (parts.size() != 2) throw BadInput(quoted_excerpt(text) + " is neither auto nor of the form FACTOR,DEGREES");
  return {evaluate_number(parts[0], 1, Skew::max_factor), evaluate_degrees(parts[1])};
}

// On a terminal, a long search says what it is doing.
LandmarkSearch::Result wait_for(LandmarkSearch&& search) {
  constexpr double report_ms = 2000;
  for (Stopwatch since_report;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    if (std::optional<LandmarkSearch::Result> result = search.take()) return *result;
    if (since_report.elapsed_ms() < report_ms || !stderr_is_terminal()) continue;
    std::cerr << search.activity() << '\n';
    since_report = {};
  }
}

}  // namespace

OptionGroup FindOptions::group() {
  using Text = const std::string&;
  return {"Finding a place",
          {{"--find", "minibrot|misiurewicz", "Move the view to the nearest such point",
            [this](Text text) { sought_ = Sought(index_of_name(text, {"minibrot", "misiurewicz"})); }},
           {"--near", "X,Y", "Where in the view to look (default its centre)",
            [this](Text text) {
              evaluate_complex(text);
              near_ = text;
            }},
           {"--stop-at", "SHARE", "How far to zoom toward the minibrot, such as 1/2 or 3/4 (default 1)",
            [this](Text text) { share_ = evaluate_number(text, 0, 1); }},
           {"--skew", "auto|FACTOR,DEG", "Stretches the view along a direction; auto undoes a folded map's stretch",
            [this](Text text) {
              finds_skew_ = lower_case(trimmed(text)) == "auto";
              if (!finds_skew_) skew_ = read_skew(text);
            }}}};
}

void FindOptions::apply(Scene& scene, Size picture) {
  if (always_finds_ && !sought_) sought_ = Sought::minibrot;
  if (share_ && sought_ != Sought::minibrot) throw BadInput("--stop-at needs --find minibrot");
  if (near_ && !sought_ && !finds_skew_) throw BadInput("--near needs --find or --skew auto");
  View& view = scene.view;
  if (skew_) view.transform = with_skew(view.transform, *skew_);
  PixelPoint place = middle_of(picture);
  if (near_) place = pixel_of(view, picture, evaluate_complex(*near_, digits_for_span(view.span)));
  if (!(place.x >= 0 && place.y >= 0 && place.x <= picture.width && place.y <= picture.height))
    throw BadInput("--near: the point is outside the view; widen --span, or move --center");
  if (finds_skew_)
    view.transform = with_skew(view.transform, std::get<Skew>(wait_for({Sought::skew, scene, picture, place})));
  if (sought_) {
    found_ = std::get<Landmark>(wait_for({*sought_, scene, picture, place}));
    if (skew_) found_->skew.reset();
    view = view_toward(*found_, view, share_.value_or(1));
    if (!always_finds_) std::cerr << "fieldscope: " << describe(*found_) << '\n';
  }
  validate(view);
}

}  // namespace fieldscope
