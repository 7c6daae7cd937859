#include "core/escape/limit_probe.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/escape/sliced_pass.h"

namespace fieldscope {
namespace {

constexpr double probed_orbits = 48;
constexpr u64 longest_probe = 16'000'000;  // A reference of this length still needs no tail.

// Some orbits are never decided, as in a Siegel disc, so a probe has a budget: about a second of a GPU's lane.
u64 highest_probed_limit(const EscapeJob& job, long open_bits) {
  constexpr double cost_of_quadratic = 16, cheap_bits = 512, least = 1 << 20;
  const double by_map = cost_of(job.map->tape.instructions_of(Part::step), true) / cost_of_quadratic;
  return u64(
      std::max(double(longest_probe) / std::max({1.0, by_map, std::pow(double(open_bits) / cheap_bits, 1.5)}), least));
}

}  // namespace

LimitProbe::LimitProbe(Backend& backend)
    : backend_(&backend), on_device_(backend), fetched_(backend, 0, Memory::staging) {}

void LimitProbe::reset(bool continues, u64 last_limit) {
  if (!continues || last_limit < ceiling_ / 4) ceiling_ = FractalLayer::max_iterations;
  raised_from_ = picture_limit_ = 0;
  is_wanted_ = gave_up_ = false;
}

void LimitProbe::note(const Survey& survey, u64 limit) {
  picture_limit_ = limit_ = limit;
  undecided_share_ = survey.undecided_share;
  shows_something_ = survey.shows_something();
  is_wanted_ = undecided_share_ > 0.5;
}

bool LimitProbe::begin(const EscapeJob& job, long open_bits) {
  constexpr u64 patience_with_a_picture = 256;
  is_wanted_ = false;
  highest_ = highest_probed_limit(job, open_bits);
  if (shows_something_) highest_ = std::min(highest_, patience_with_a_picture * picture_limit_);
  gave_up_ = limit_ >= highest_;
  if (gave_up_) return false;
  limit_ = std::min(limit_ * 4, longest_probe);
  grid_ = make_sample_grid(nullptr, job.size, int(std::ceil(std::sqrt(double(job.size.pixels()) / probed_orbits))));
  on_device_.resize(size_t(grid_.width) * grid_.height);
  fetched_.resize(on_device_.size());
  grid_.samples = on_device_.data();
  return true;
}

Ticket LimitProbe::fetch() {
  backend_->download(fetched_.data(), on_device_.data(), on_device_.size() * sizeof(EscapeSample));
  return backend_->ticket();
}

LimitProbe::Verdict LimitProbe::judge() {
  constexpr int noticed_one_in = 24, ceiling_factor = 16;
  const auto is_late = [&](EscapeSample sample) { return has_ended(sample) && sample.count() > picture_limit_; };
  if (noticed_one_in * std::ranges::count_if(samples(), is_late) >= std::ssize(samples())) {
    if (raised_from_ == 0) raised_from_ = picture_limit_;
    ceiling_ = std::max(ceiling_factor * limit_, longest_probe);
    picture_limit_ = 0;
    return Verdict::limit_is_low;
  }
  const auto fate = [](EscapeSample sample) { return sample.fate; };
  if (2 * std::ranges::count(samples(), Fate::undecided, fate) < std::ssize(samples())) return Verdict::limit_holds;
  gave_up_ = limit_ >= highest_;
  if (gave_up_) return Verdict::limit_holds;
  limit_ = std::min(limit_ * 4, longest_probe);
  return Verdict::open;
}

std::string LimitProbe::remark() const {
  constexpr double noticed_share = 0.01;
  if (picture_limit_ == 0) return "";
  if (gave_up_ || (picture_limit_ >= ceiling_ && undecided_share_ >= noticed_share)) {
    return std::format(
        "{:.0f}% of the picture is still undecided after {} iterations and is drawn as inside; a higher limit may show "
        "more.",
        100 * undecided_share_, limit_);
  }
  if (raised_from_ == 0) return "";
  return std::format("Most points were undecided after {} iterations, so the limit rose to {}.", raised_from_,
                     picture_limit_);
}

}  // namespace fieldscope
