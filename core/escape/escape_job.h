// Everything that an escape-time field depends on, and the choice of how to compute it.
#pragma once

#include <memory>

#include "core/escape/colour_program.h"
#include "core/escape/pixel/observer.h"
#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

struct EscapeJob {
  std::shared_ptr<const IteratedMap> map;
  std::vector<Decimal> parameters;        // In the graph's order.
  std::optional<DecimalComplex> julia_c;  // Absent in the Mandelbrot plane.
  std::optional<u64> iterations;
  double bailout = 0;
  Watching watching{};
  std::shared_ptr<const Image> trap_image;  // What watching.trap_image shows.
  View view;
  Size size;
  bool prefer_floats = false, detect_interior = true, interactive = false, tests_start = true;
  bool floats_fail = false;   // A check has shown that for this map.
  bool is_indexed = false;    // Its pixels must be another program's, even where chaos magnifies rounding.
  bool exact_counts = false;  // As in RenderOptions.
  std::shared_ptr<const TermProgram> terms;  // What watching.notes runs, if it is on.

  bool operator==(const EscapeJob&) const = default;

  bool wants_pairs() const { return exact_counts && map->is_quadratic && !watching.is_on(); }
  bool has_built_in_code() const { return map->is_quadratic && !terms; }
  std::string term_source() const { return terms ? terms->source : ""; }

  Ending ending(u64 limit) const;
};

// `map` must have been made from `layer`.
EscapeJob make_escape_job(const std::shared_ptr<const IteratedMap>& map, const FractalLayer& layer, const Scene& scene,
                          Size size, const RenderOptions& options, const BackendInfo& backend);

// Has the job's orbits do what colouring formulas need, but for where kernels read their tape. `earlier` is any job
// whose program may serve again. Throws BadInput as TermProgram does.
void add_needs(EscapeJob& job, const OrbitNeeds& needs, const std::vector<Parameter>& parameters,
               const EscapeJob& earlier);

enum class Method { floats, float_pairs, doubles, perturbation };

struct MethodChoice {
  Method method;
  bool is_tuned;        // Direct methods: QuadraticOrbits applies.
  std::string warning;  // If no method is precise enough.
};

// The cheapest method whose rounding moves points by well under a thousandth of a pixel.
MethodChoice choose_method(const EscapeJob& job);

// Whether doubles tell the job's pixels apart.
bool doubles_suffice(const EscapeJob& job);

// Whether MapFeature::shallow applies if the job is perturbed.
bool is_shallow(const EscapeJob& job);

}  // namespace fieldscope
