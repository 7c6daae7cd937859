#include "core/escape/deep/reference_cache.h"

#include <cstring>
#include <format>

namespace fieldscope {
namespace {

// The arrays follow it, as they lie in memory.
struct KeptReference {
  // Raise it with any change to what they hold.
  static constexpr int version = 2;

  i64 bits;
  u64 highest_limit;
  double log2_cut;
  bool is_open, is_cut_off, awaited_parting;
  size_t sizes[5];
};

void for_each_array(auto& reference, const auto& visit) {
  visit(reference.rows);
  visit(reference.orbits);
  visit(reference.tail.stations);
  visit(reference.tail.limits);
  visit(reference.tail.factors);
}

// The window, a poster and a video each ask for a few more or fewer bits. Those within a band share a file.
constexpr long band_bits = 256;

// Spares the references of a moving view a look at the disk.
bool may_be_slow(const ReferenceRequest& request) { return double(request.steps) * double(request.bits) > 0x1p23; }

std::string reference_key(const ReferenceRequest& request, long band) {
  const Dynamics& dynamics = request.dynamics;
  const auto& [plane, start, until, maps, complex_parameters] = dynamics.map->text;
  std::string key =
      std::format("{} {} {} {} {}", KeptReference::version, int(plane), dynamics.bailout, band, request.most_values);
  const auto add = [&](const std::string& text) { key += std::format(" {}:{}", text.size(), text); };
  for (const auto* texts : {&maps, &complex_parameters}) {
    key += ';';
    std::ranges::for_each(*texts, add);
  }
  for (const std::string& text :
       {start, until, request.point.text(), dynamics.julia_c.value_or(DecimalComplex()).text()})
    add(text);
  for (const Decimal& value : dynamics.parameters) add(value.text());
  // Another release may derive other columns from the same text.
  const OrbitTape& tape = dynamics.map->perturbed->orbit;
  for (const Instruction& step : tape.instructions)
    key += std::format(" {},{},{},{}", int(step.op), step.a, step.b, step.out);
  for (const int result : tape.results) key += std::format(" {}", result);
  return key;
}

bool serves(const KeptReference& kept, const ReferenceRequest& request) {
  const bool is_long_enough = kept.highest_limit >= request.steps && (kept.awaited_parting || !request.awaits_parting);
  return kept.bits + spare_reference_bits >= request.bits && (!kept.is_open || is_long_enough) &&
         kept.log2_cut <= request.log2_reach + 1;
}

}  // namespace

bool ReferenceCache::load(Reference& reference, const ReferenceRequest& request) const {
  if (least_ms > 0 && !may_be_slow(request)) return false;
  for (const long band : {request.bits / band_bits, request.bits / band_bits + 1}) {
    const std::optional<std::string> bytes = files.find(reference_key(request, band));
    KeptReference kept{};
    if (!bytes || bytes->size() < sizeof kept) continue;
    std::memcpy(&kept, bytes->data(), sizeof kept);
    size_t number = 0, used = sizeof kept;
    for_each_array(reference, [&](auto& array) { used += kept.sizes[number++] * sizeof(array[0]); });
    if (used != bytes->size() || !serves(kept, request)) continue;
    number = 0;
    used = sizeof kept;
    for_each_array(reference, [&](auto& array) {
      array.resize(kept.sizes[number++]);
      used += bytes->copy(reinterpret_cast<char*>(array.data()), array.size() * sizeof(array[0]), used);
    });
    reference.log2_cut = kept.log2_cut;
    reference.highest_limit = kept.highest_limit;
    reference.is_open = kept.is_open;
    reference.is_cut_off = kept.is_cut_off;
    return true;
  }
  return false;
}

void ReferenceCache::keep(const Reference& reference, const ReferenceRequest& request, double took_ms) const {
  if (took_ms < least_ms) return;
  KeptReference kept{request.bits,
                     reference.highest_limit,
                     reference.log2_cut,
                     reference.is_open,
                     reference.is_cut_off,
                     request.awaits_parting,
                     {}};
  std::vector<std::string_view> parts{{reinterpret_cast<const char*>(&kept), sizeof kept}};
  for_each_array(reference, [&](const auto& array) {
    kept.sizes[parts.size() - 1] = array.size();
    parts.emplace_back(reinterpret_cast<const char*>(array.data()), array.size() * sizeof(array[0]));
  });
  files.keep(reference_key(request, request.bits / band_bits), parts);
}

}  // namespace fieldscope
