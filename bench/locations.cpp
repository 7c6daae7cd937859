#include "bench/locations.h"

#include <format>
#include <iterator>
#include <sstream>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/math/typed_numbers.h"
#include "core/scene/scene.h"

namespace fieldscope {
namespace {

// c = i and c = -2 lie on the set's edge exactly, so they need no long digits at any depth.
constexpr const char* built_in_locations = R"(dendrite-1e100 2000 1e-100 0 1
dendrite-1e1000 10000 1e-1000 0 1
seahorse-1e15 50000 4e-15 -0.743643887037158704752191506114774 0.131825904205311970493132056385139
)";

Location read_location(const std::vector<std::string>& words) {
  if (words.size() != 5)
    throw BadInput(std::format("expected name, iterations, span, re and im, not {} values", words.size()));
  const u64 iterations = at_place("iterations", [&] { return read_whole(words[1], 1, FractalLayer::max_iterations); });
  const View view{.center = {Decimal::parse(words[3]), Decimal::parse(words[4])}, .span = Decimal::parse(words[2])};
  validate(view);
  return {words[0], iterations, view};
}

}  // namespace

std::vector<Location> read_locations(const std::optional<std::string>& text) {
  std::vector<Location> locations;
  std::istringstream lines(text.value_or(built_in_locations));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream stream(line);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (words.empty() || (words.size() > 1 && lower_case(words[1]) == "iterations")) continue;
    locations.push_back(
        at_place(std::format("line {} of the locations", number), [&] { return read_location(words); }));
  }
  if (locations.empty()) throw BadInput("the locations file lists no location");
  return locations;
}

}  // namespace fieldscope
