#include "core/escape/shared_colour_program.h"

#include <algorithm>
#include <list>
#include <mutex>

namespace fieldscope {
namespace {

// All that a ColourProgram depends on.
struct ColourOrder {
  std::string outside, inside;
  bool is_indexed, shows_periods;
  std::vector<Parameter> parameters;

  bool operator==(const ColourOrder&) const = default;
};

struct KnownColours {
  ColourOrder order;
  std::shared_ptr<const ColourProgram> program;
};

}  // namespace

std::shared_ptr<const ColourProgram> shared_colour_program(const FractalLayer& layer,
                                                           const std::vector<Parameter>& parameters) {
  constexpr size_t most_kept = 32;
  static std::mutex mutex;
  static std::list<KnownColours> recent;  // The last used is first.
  const FractalColouring& colouring = layer.colouring;
  ColourOrder order{colouring.outside, colouring.inside, colouring.shade == Shade::indexed,
                    colouring.interior_by_period, parameters};
  const std::scoped_lock lock(mutex);
  if (const auto found = std::ranges::find(recent, order, &KnownColours::order); found != recent.end()) {
    recent.splice(recent.begin(), recent, found);
  } else {
    recent.push_front({std::move(order), std::make_shared<const ColourProgram>(layer, parameters)});
    if (recent.size() > most_kept) recent.pop_back();
  }
  return recent.front().program;
}

}  // namespace fieldscope
