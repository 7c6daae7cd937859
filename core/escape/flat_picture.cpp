#include "core/escape/flat_picture.h"

#include <algorithm>
#include <format>

#include "core/escape/critical_point.h"

namespace fieldscope {
namespace {

bool look_alike(EscapeSample a, EscapeSample b, const EscapeJob& job) {
  // A tally puts a colour's number in the fraction.
  const int unseen_fraction = job.watching.tallies() ? 1 : 256;
  return has_ended(a) == has_ended(b) && a.count() == b.count() &&
         std::abs(a.fraction - b.fraction) < unseen_fraction && a.tone == b.tone;
}

}  // namespace

std::string explain_flat_picture(std::span<const EscapeSample> samples, const EscapeJob& job, const FractalLayer& layer,
                                 u64 limit) {
  if (samples.size() < 2 ||
      !std::ranges::all_of(samples, [&](EscapeSample sample) { return look_alike(sample, samples[0], job); }))
    return "";
  const IteratedMap& map = *job.map;
  if (job.julia_c && !map.uses(Variable::z)) return "The map does not use z, so every pixel has the same orbit.";
  if (!job.julia_c && !map.uses(Variable::c)) {
    return "The map does not use c, so every pixel has the same orbit; draw its Julia set, or add c to it.";
  }
  if (!job.julia_c && is_start_useless(map)) {
    const std::optional<std::string> start = better_start(layer.formula);
    return "Every orbit starts on a pole or leads to a fixed point, whatever c is; start from " +
           (start ? "the critical point " + *start : "a critical point, or from c") + ".";
  }
  if (map.stops()) {
    return samples[0].fate == Fate::escaped
               ? std::format("The stop test holds at step {} for every point: it should be false at first.",
                             samples[0].count())
               : std::format("The stop test holds for no point in this view within {} iterations.", limit);
  }
  if (samples[0].fate == Fate::escaped) {
    return std::format("Every point escapes at step {}: the view may miss the set, or the bailout may be too small.",
                       samples[0].count());
  }
  if (std::ranges::find(samples, Fate::undecided, [](EscapeSample sample) { return sample.fate; }) != samples.end()) {
    return std::format("No point escapes within {} iterations; raise the limit, or zoom out.", limit);
  }
  return "No point in this view escapes; zoom out to find the edge of the set.";
}

}  // namespace fieldscope
