#include "core/escape/float_check.h"

namespace fieldscope {
namespace {

// Faults of range show within a few steps, and longer orbits would make the check slow.
constexpr u64 highest_limit = 1024;
constexpr float step_aside = 1.0F / 64;  // In pixels: well above what rounding should move a point by.
constexpr int chance_differences = 3;

// In whether an orbit escapes, and in when.
struct Differences {
  int fate = 0, count = 0;

  void add(EscapeSample a, EscapeSample b, u64 limit) {
    const auto escapes = [&](EscapeSample sample) { return sample.fate == Fate::escaped && sample.count() <= limit; };
    if (a.fate == Fate::glitched) return;
    fate += escapes(a) != escapes(b) ? 1 : 0;
    count += escapes(a) && escapes(b) && a.count() != b.count() ? 1 : 0;
  }

  bool exceed(const Differences& other) const {
    return fate > 2 * other.fate + chance_differences || count > 2 * other.count + chance_differences;
  }
};

}  // namespace

FloatCheck::FloatCheck(Backend& backend)
    : backend_(&backend), plan_(backend), on_device_(backend), fetched_(backend, 0, Memory::staging) {}

bool FloatCheck::begin(const EscapeJob& job, const SampleGrid& coarse, u64 limit) {
  if (job.map->is_quadratic || !doubles_suffice(job)) return false;
  EscapeJob plain = job;
  plain.watching = {};
  plain.terms = nullptr;
  plan_.start(plain, {Method::doubles, false});
  limit_ = std::min(limit, highest_limit);
  on_device_.resize(size_t(coarse.width) * coarse.height);
  fetched_.resize(on_device_.size());
  grid_ = coarse;
  grid_.samples = on_device_.data();
  grid_.notes = nullptr;
  in_doubles_.clear();
  return true;
}

Ticket FloatCheck::fetch() {
  backend_->download(fetched_.data(), on_device_.data(), on_device_.size() * sizeof(EscapeSample));
  return backend_->ticket();
}

FloatCheck::Verdict FloatCheck::judge(std::span<const EscapeSample> in_floats) {
  const bool is_first = in_doubles_.empty();
  if (is_first) in_doubles_.assign(fetched_.data(), fetched_.data() + fetched_.size());
  Differences of_floats, of_step_aside;
  for (size_t at = 0; at < in_doubles_.size(); ++at) {
    of_floats.add(in_floats[at], in_doubles_[at], limit_);
    of_step_aside.add(fetched_.data()[at], in_doubles_[at], limit_);
  }
  if (!of_floats.exceed(of_step_aside)) return Verdict::floats_hold;
  grid_.left += step_aside;
  grid_.top += step_aside / 2;
  return is_first ? Verdict::open : Verdict::floats_fail;
}

}  // namespace fieldscope
