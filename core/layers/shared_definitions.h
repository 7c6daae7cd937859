// Lets every layer of a scene use the definitions of the others, whatever their kinds.
#pragma once

#include "core/formula/definitions.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Hidden layers give theirs too. A map's names are its state, and stay its own.
Definitions definitions_in(const Scene& scene);

// Spares a caller that asks every frame from reading the formulas each time.
class DefinitionsCache {
 public:
  const Definitions& of(const Scene& scene);

 private:
  std::vector<std::string> texts_;
  Definitions definitions_;
};

// Brings up to date what each formula borrows. Call it after changing a scene's formulas or layers. A formula that
// could be read before and now could not keeps what it had.
void share_definitions(Scene& scene);

// Rewrites formulas from before definitions were shared, so that a(x + 1) stays a product and a = 2 an equation.
void keep_definitions_apart(Scene& scene);
// Likewise from before zeta(x), J_0(x) and d/dx had meanings, when they were products of sliders.
void keep_sliders_apart_from_functions(Scene& scene);

}  // namespace fieldscope
