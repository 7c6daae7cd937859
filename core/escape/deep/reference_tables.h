// A reference and its jumps in the number type that pixels will use: made on the host, then copied to a back end.
#pragma once

#include <memory>

#include "core/escape/deep/reference_cache.h"
#include "core/escape/slice_launcher.h"

namespace fieldscope {

// Pairs are only for z^2+c, and for orbits that nothing watches.
enum class OffsetType { doubles, floats, float_pairs };

struct ReferenceFacts {
  u64 length = 0;
  bool is_open = false, is_cut_off = false;  // As in Reference.
  u64 highest_limit = 0;
  double log2_cut = 0;
  OffsetType type = OffsetType::doubles;
  bool has_tail = false, was_kept = false;  // The last: it came from the cache.
  double reference_ms = 0, tables_ms = 0;   // The second is what was left to do once the orbits had ended.
};

// What a pass along a reference needs beside it.
struct PassSettings {
  OffsetView view;
  Ending ending;
  Watching watching;
  u32 features;
  GlitchReports reports;
  OrbitKernel generated;
};

class ReferenceTables {
 public:
  virtual ~ReferenceTables() = default;

  // Moves the tables to the back end. Call it once, on the back end's thread.
  virtual void upload(Backend& backend) = 0;
  virtual SliceLauncher launcher(const PassSettings& settings) const = 0;

  ReferenceFacts facts;
};

// Uses doubles if the preferred type is not accurate enough for this reference. Null if stopped.
std::unique_ptr<ReferenceTables> make_reference_tables(const ReferenceRequest& request, OffsetType preferred,
                                                       const Watch& watch = {},
                                                       const std::optional<ReferenceCache>& cache = {});

}  // namespace fieldscope
