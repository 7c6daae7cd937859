#include "app/cli/compute_options.h"

#include "app/common/typed_values.h"
#include "core/export/poster.h"

namespace fieldscope {
namespace {

// Below this a launch is all overhead; above it, display watchdogs come near.
constexpr double least_budget_ms = 0.01, most_budget_ms = 1000;

BackendChoice read_backend(std::string_view text) {
  const std::string_view name = read_choice(text, {"auto", "cuda", "cpu"});
  return name == "cuda" ? BackendChoice::cuda : name == "cpu" ? BackendChoice::cpu : BackendChoice::automatic;
}

}  // namespace

OptionGroup ComputeOptions::group(const std::string& size_help) {
  using Text = const std::string&;
  return {
      "How to compute",
      {{"--size", "WxH", size_help, [this](Text text) { size = read_size(text); }},
       {"--samples", "N", "Anti-aliasing samples a pixel (default 4)",
        [this](Text text) { render.samples = static_cast<int>(evaluate_count(text, 1, RenderOptions::max_samples)); }},
       {"--backend", "auto|cuda|cpu", "auto takes the GPU if it can, and says so if it cannot",
        [this](Text text) { backend = read_backend(text); }},
       {"--fp64", "auto|avoid", "avoid computes as on a card with slow doubles",
        [this](Text text) { render.avoid_fp64 = read_choice(text, {"auto", "avoid"}) == "avoid"; }},
       {"--launch-budget", "MS", "How long one launch may run (default 4)",
        [this](Text text) { render.launch_budget_ms = evaluate_number(text, least_budget_ms, most_budget_ms); }}}};
}

Option ComputeOptions::scale_option() {
  return {"--scale", "FACTOR", "Enlarges lines and labels (default 1)", [this](const std::string& text) {
            render.display_scale = static_cast<float>(evaluate_number(text, 0.5, Poster::max_display_scale));
          }};
}

}  // namespace fieldscope
