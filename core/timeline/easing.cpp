#include "core/timeline/easing.h"

#include "core/base/text.h"

namespace fieldscope {

std::vector<std::string_view> easing_names() { return {"smooth", "linear", "ease", "ease-in", "ease-out", "hold"}; }

Easing read_easing(std::string_view text) {
  return Easing(index_of_name(replaced(replaced(trimmed(text), "_", "-"), " ", "-"), easing_names()));
}

double ramped(double time, double ramp) {
  if (time > 0.5) return 1 - ramped(1 - time, ramp);
  return (time < ramp ? time * time / (2 * ramp) : time - ramp / 2) / (1 - ramp);
}

double eased_share(Easing easing, double time) {
  switch (easing) {
    case Easing::smooth: return time * time * (3 - 2 * time);
    case Easing::linear: break;
    case Easing::ease: return ramped(time, ease_ramp);
    case Easing::ease_in: return time * time;
    case Easing::ease_out: return time * (2 - time);
    case Easing::hold: return time < 1 ? 0 : 1;
  }
  return time;
}

EndSpeeds end_speeds(Easing easing) {
  if (easing == Easing::linear) return {1, 1};
  return {easing == Easing::ease_out ? 2.0 : 0, easing == Easing::ease_in ? 2.0 : 0};
}

}  // namespace fieldscope
