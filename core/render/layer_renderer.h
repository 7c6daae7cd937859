// The interface through which the scheduler computes and paints one layer, whatever its kind.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/math/colour.h"
#include "core/render/drawing.h"
#include "core/render/pixel/value_grid.h"
#include "core/scene/scene.h"

namespace fieldscope {

// The picture of which only a part is drawn.
struct Tile {
  View view;
  Size whole;
  Box part;

  bool operator==(const Tile&) const = default;
};

struct RenderOptions {
  static constexpr int max_samples = 64;

  int samples = 4;  // Anti-aliasing samples a pixel, for the layers that sample.
  double launch_budget_ms = 4;
  bool avoid_fp64 = false;         // Choose as for a card with slow doubles, whatever the device.
  bool interactive = false;        // Keep the last picture as a preview, and ease automatic ranges.
  bool interior_detection = true;  // Off only to measure what it saves.
  float display_scale = 1;         // Enlarges lines and labels on dense screens.
  bool holds_still = false;        // Though interactive, it must come to rest: particles do not stream.
  std::optional<Tile> tile;
  bool exact_counts = false;  // They will be read as numbers, and so are worth more digits than a picture is.

  bool operator==(const RenderOptions&) const = default;
};

// A launch budget as kernels take it. Their clock wraps after 4 s.
inline u32 budget_in_ns(double budget_ms) { return static_cast<u32>(lesser(budget_ms * 1e6, 1e9)); }

struct LayerStatus {
  std::string number_type;  // Such as "float", "float pair" or "double".
  std::string activity;     // What is under way, such as "reference orbit" or "anti-aliasing"; empty when done.
  double progress = 0;      // Of the whole layer, from 0 to 1.
  bool sharp = false;       // Every pixel has a first result at full resolution.
  double prepare_ms = 0;    // Spent on the plan for the current scene.
  std::string warning;      // A sentence for the user, such as that precision has run out.
  std::string flat_reason;  // A sentence on the likely cause, if the finished layer is empty or has one colour.

  bool streams = false;  // It moves by itself, so every frame of the display is worth painting.

  std::optional<u64> iterations;                  // Iterated maps: the limit in use.
  std::optional<ColourFit> fit;                   // Iterated maps: the fit in use.
  std::optional<std::uint64_t> undecided_pixels;  // Relations.
  std::uint64_t hazy_pixels = 0;                  // Those of them through which no curve could be traced.
  std::optional<FieldLayer::Range> range;         // Real fields: the values at the ends of the colour map.
  bool is_domain_coloured = false;

  std::optional<CloudWhite> white;  // Clouds: the one in use.
  u64 orbits = 0;                   // Clouds: how many there are to be.
};

enum class Step {
  launched,  // Queued one slice: launches that together take about the budget at most.
  waiting,   // For a plan, or for the results of slices in flight.
  finished,
};

// Results that several layers may draw from.
class SharedWork {
 public:
  virtual ~SharedWork() = default;
};

class LayerRenderer {
 public:
  virtual ~LayerRenderer() = default;

  // Before a start: the work that the layers above have started for the same scene, which this one may then share.
  virtual void offer(std::span<const std::shared_ptr<SharedWork>> /*started*/) {}
  virtual std::shared_ptr<SharedWork> shared_work() const { return nullptr; }

  // Cancels the work under way and starts on `layer`, keeping whatever the change leaves valid: a new colour
  // recomputes nothing. Returns at once. Throws BadInput, having changed nothing, if the formula is wrong.
  virtual void start(const Layer& layer, const Scene& scene, Size size, const RenderOptions& options) = 0;

  // The layer is out of sight until the next start: stops what runs on other threads.
  virtual void set_aside() {}

  // Never blocks on the device or on a plan.
  virtual Step advance() = 0;

  // Queues painting of the best picture so far over `canvas`, which has the size given to start. Ink is laid on
  // premultiplied, opacity and all, since the canvas may be bare; an opaque layer uses put_pixel.
  virtual void paint(Canvas canvas) = 0;
  // Whether paint overwrites every pixel, so that what lies below need not be drawn.
  virtual bool is_opaque() const = 0;
  // Whether some of the pixels that it overwrites may let what lies below show through, after all.
  virtual bool has_transparency() const { return false; }
  // Whether painting again would differ although the work is finished, as while a colour range eases.
  virtual bool is_settling() const { return false; }

  virtual LayerStatus status() const = 0;

  // The finished layer as `--values` defines it, row by row.
  virtual std::vector<double> values() = 0;
  // Where kernels can read those values, as far as they are known. Valid until the next start or advance.
  virtual ValueGrid value_grid() = 0;

  // The finished layer as paths and text that look as paint's pixels do. Without them, it is exported as an image.
  virtual std::optional<Drawing> drawing() { return std::nullopt; }
};

}  // namespace fieldscope
