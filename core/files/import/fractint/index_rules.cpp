#include "core/files/import/fractint/index_rules.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/math/typed_numbers.h"

namespace fieldscope::fractint {
namespace {

constexpr int colours = IndexRules::colours, most = std::numeric_limits<int>::max();
// Up to this limit Fractint keeps its logarithms in a table of bytes.
constexpr int longest_table = 32'767;

int wrapped(int index) { return index < colours ? index : (index - 1) % (colours - 1) + 1; }

bool is_number(const std::string& word) { return word.find_first_of("+-0123456789") == 0; }

// a, b and c, or nothing if there is no potential.
std::vector<double> potential_of(const Settings& settings) {
  std::vector<std::string> words = settings.words("potential");
  words.resize(3);
  std::vector<double> numbers;
  numbers.reserve(words.size());
  for (const std::string& word : words) {
    numbers.push_back(settings.at_key("potential", [&] { return word.empty() ? 0 : read_number(word, -1e9, 2.2e9); }));
  }
  if (std::trunc(numbers[0]) == 0) return {};
  return {std::trunc(std::min(numbers[0], 1e9)), std::min(numbers[1], 1e9), std::trunc(numbers[2])};
}

void read_inside(const Settings& settings, IndexRules& rules, std::vector<std::string>& lost) {
  using enum InsideRule;
  // Early versions wrote Fractint's own codes.
  constexpr std::pair<std::string_view, const char*> codes[] = {
      {"-1", "maxiter"},        {"-59", "zmag"},       {"-60", "bof60"},  {"-61", "bof61"},
      {"-100", "epsiloncross"}, {"-101", "startrail"}, {"-102", "period"}};
  std::string word = settings.word("inside");
  for (const auto& [code, name] : codes) word = word == code ? name : word;
  if (word.empty() || is_number(word)) {
    rules.inside_index = wrapped(settings.whole("inside", 0, most).value_or(1));
    return;
  }
  constexpr InsideRule named[] = {top_count, least_size, least_step, last_size, angle,
                                  last_near, cross,      top_count,  top_count};
  rules.inside = named[settings.at_key("inside", [&] {
    return index_of_name(word,
                         {"maxiter", "bof60", "bof61", "zmag", "atan", "fmod", "epsiloncross", "period", "startrail"});
  })];
  if (word == "period" || word == "startrail") lost.push_back("inside=" + word);
}

void read_outside(const Settings& settings, IndexRules& rules) {
  using enum OutsideRule;
  const std::string word = settings.word("outside");
  if (word.empty() || word == "-1") return;
  if (is_number(word)) {
    rules.outside = fixed;
    rules.outside_index = wrapped(settings.whole("outside", 0, most).value_or(0));
    return;
  }
  constexpr OutsideRule named[] = {count, real, imaginary, sum, ratio, angle, length, last_near};
  rules.outside = named[settings.at_key("outside", [&] {
    return index_of_name(word, {"iter", "real", "imag", "summ", "mult", "atan", "tdis", "fmod"});
  })];
}

// Neither applies over a fixed index.
void read_overrides(const Settings& settings, double bailout, IndexRules& rules) {
  const int sectors = settings.whole("decomp", 0, most).value_or(0);
  const int biomorph = settings.whole("biomorph", -1, most).value_or(-1);
  if (rules.outside == OutsideRule::fixed) return;
  if (sectors > 0) {
    // Fractint halves quadrants while it can.
    const bool is_exact = sectors == 2 || sectors == colours;
    rules.sectors = is_exact ? sectors : int(std::bit_floor(u32(std::clamp(sectors, 4, colours / 2))));
  } else if (biomorph >= 0) {
    rules.biomorph_size = std::min(std::sqrt(std::max(bailout, 0.0)), 1e30);
    rules.biomorph_index = wrapped(biomorph);
  }
}

struct LogMap {
  int flag, top, version;

  int floor_count() const { return std::abs(flag) > 1 ? std::min(std::abs(flag), top - 1) : 0; }
  double indices() const { return colours - (floor_count() > 0 ? 2 : 1); }

  // It never falls as the count rises.
  double index_of(int count) const {
    const double above = count - floor_count(), range = top - floor_count();
    if (flag < -1) {
      const double scale = indices() / std::sqrt(range);
      return above <= 0 ? 1 : above <= std::floor(scale * scale) ? above + 1 : std::floor(scale * std::sqrt(above)) + 1;
    }
    const double scale = indices() / std::log(range);
    if (above <= 1) return 1;
    if (flag > 0 && above / std::log(above) <= scale) return above + (floor_count() > 0 && version < 2002 ? 1 : 0);
    return std::floor(scale * std::log(above)) + 1;
  }

  // For indices from 1.
  std::vector<int> ranges() const {
    std::vector<int> bounds;
    for (int index = 1; bounds.empty() || (bounds.back() < top && index <= colours); ++index) {
      int low = 0;
      for (int high = top; low < high;) {
        const int middle = high - (high - low) / 2;
        index_of(middle) <= index ? low = middle : high = middle - 1;
      }
      bounds.push_back(low);
    }
    // Without the table, 256 is followed by 1 and not by 0.
    if (bounds.size() == colours && top > longest_table) bounds.insert(bounds.end() - 1, bounds[colours - 2]);
    return bounds;
  }

  // For indices from 0. Until version 19.2 it had logarithms of 16 binary places.
  std::vector<int> early_ranges() const {
    const auto coarse = [](double x) { return std::floor(x * 65536) / 65536; };
    const double logarithm = coarse(std::log(top - floor_count()));
    std::vector<int> bounds{0};
    if (floor_count() > 0) bounds.push_back(floor_count());
    while (bounds.size() < colours && bounds.back() < top) {
      const double share = double(bounds.size()) / indices();
      const double reach = flag < -1 ? share * share * std::exp(logarithm) : std::exp(coarse(share * logarithm));
      bounds.push_back(std::max(int(reach) + floor_count(), bounds.back() + (flag == -1 ? 0 : 1)));
    }
    return bounds;
  }
};

void read_logmap(const Settings& settings, Indexing& indexing, std::vector<std::string>& lost) {
  const std::string word = settings.word("logmap");
  const int flag = is_number(word) ? settings.whole("logmap", -most, most).value_or(0)
                   : word == "old" ? -1
                                   : int(settings.truth("logmap").value_or(false));
  if (flag == 0) return;
  if (std::abs(flag) == 2) lost.emplace_back("the automatic logmap");
  const int version = settings.version(), top = indexing.rules.top_count;
  if (version <= 1920 && settings.word("logmode") != "fly") {
    indexing.ranges = LogMap{flag, std::min(top, longest_table), version}.early_ranges();
  } else {
    indexing.ranges = LogMap{flag, top, version}.ranges();
    indexing.first_index = 1;
  }
}

std::vector<int> ranges_of(const Settings& settings) {
  std::vector<int> ranges;
  int last = 0;
  for (const Decimal& number : settings.numbers("ranges", 1, Indexing::max_ranges)) {
    const auto bound = int(settings.at_key("ranges", [&] { return read_whole(number.text(), -most, most); }));
    if (bound >= 0 ? bound < last : !ranges.empty() && ranges.back() < 0) settings.refuse("ranges", "they must rise");
    last = std::max(last, bound);
    ranges.push_back(bound);
  }
  if (ranges.back() < 0) settings.refuse("ranges", "a count must follow a stripe's width");
  return ranges;
}

}  // namespace

Indexing indexing_of(const Settings& settings, double bailout, std::vector<std::string>& lost) {
  Indexing indexing;
  IndexRules& rules = indexing.rules;
  rules.top_count = settings.whole("maxiter", 2, most).value_or(150);
  rules.stray_index = settings.version() < 1961 ? 0 : 1;
  rules.angle_steps = settings.version() > 2002 ? colours : 180;
  if (settings.has("proximity")) {
    rules.proximity =
        settings.at_key("proximity", [&] { return read_number(settings.word("proximity"), -1e30, 1e30); });
  }
  read_inside(settings, rules, lost);
  read_outside(settings, rules);
  if (const std::vector<double> potential = potential_of(settings); potential.empty()) {
    read_overrides(settings, bailout, rules);
  } else {
    if (rules.inside != InsideRule::fixed) rules.inside_index = std::clamp(int(potential[0]), 0, colours - 1);
    rules.inside = InsideRule::fixed;
    rules.outside = OutsideRule::potential;
    rules.potential_top = potential[0];
    rules.potential_slope = potential[1];
  }
  if (settings.has("ranges")) {
    indexing.ranges = ranges_of(settings);
  } else {
    read_logmap(settings, indexing, lost);
  }
  return indexing;
}

Decimal bailout_of(const Settings& settings, int usual) {
  const std::vector<double> potential = potential_of(settings);
  if (!potential.empty() && potential[2] != 0) return Decimal::from_double(potential[2]);
  const int given = settings.whole("bailout", 0, most).value_or(0);
  const bool has_biomorph = settings.whole("biomorph", -1, most).value_or(-1) >= 0;
  return Decimal::from_double(given > 0 ? given : has_biomorph ? 100 : usual);
}

}  // namespace fieldscope::fractint
