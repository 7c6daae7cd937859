#include "core/files/import/xaos_built_ins.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

using enum XaosBuiltIn::FirstZ;

constexpr XaosBuiltIn power(std::string_view name, std::string_view step, XaosView view = {}) {
  return {.name = name, .step = step, .first_z = image_of_zero, .view = view};
}

constexpr XaosBuiltIn newton(std::string_view name, std::string_view step) {
  return {.name = name,
          .step = step,
          .until = "abs(z-zprev) <= 0.001",
          .first_z = zero,
          .settles = true,
          .swaps = true,
          .julia_seed = "1.0199502202048319698"};
}

constexpr XaosBuiltIn magnet(std::string_view name, std::string_view step, XaosView view) {
  return {.name = name,
          .step = step,
          .until = "abs(z) >= 100 or abs(z-1) <= 0.2/radius",
          .first_z = zero,
          .settles = true,
          .own_radius = 100,
          .view = view};
}

constexpr XaosBuiltIn barnsley(std::string_view name, std::string_view step, XaosView view, std::string_view seed) {
  return {.name = name, .step = step, .first_z = zero, .view = view, .julia_seed = seed, .opens_as_julia = true};
}

// The triangle 0, 1, k. Each step enlarges a corner of it by 1 + g.
constexpr XaosBuiltIn gasket(std::string_view name, std::string_view state) {
  return {.name = name,
          .step = "t = (1+g)*z; t-if(im(conj(t)*k) > g*im(k), g, 0)-if(im(t) > g*im(k), g*k, 0)",
          .state = state,
          .until = "d = im(conj(z)*k); y < 0 or d < 0 or d+y >= im(k)",
          .is_figure = true,
          .view = {"0.5+0.43i", "1.5", "1"},
          .julia_seed = "0.5+0.8660254i",
          .opens_as_julia = true};
}

// A rectangle u by v, cut into m parts each way, of which the outer ones remain.
constexpr XaosBuiltIn carpet(std::string_view name, std::string_view state) {
  return {.name = name,
          .step = "mod(m*x, u)+i*mod(m*y, v)",
          .state = state,
          .until = "d = max(abs(x/u-1/2), abs(y/v-1/2)); d > 1/2 or d <= 1/2-1/m",
          .is_figure = true,
          .view = {"0.5+0.5i", "1.5", "1.5"},
          .julia_seed = "1+i",
          .opens_as_julia = true};
}

constexpr auto built_ins = std::to_array<XaosBuiltIn>({
    power("mandel", "z^2+c", {"-0.75"}),
    power("mandel3", "z^3+c"),
    power("mandel4", "z^4+c"),
    power("mandel5", "z^5+c"),
    power("mandel6", "z^6+c"),
    power("mandel9", "z^9+c"),
    power("mbar", "conj(z)^2+c", {"0", "2.5", "3.5"}),
    newton("newton", "z-(z^3-1)/(3z^2)+c"),
    newton("newton4", "z-(z^4-1)/(4z^3)+c"),
    barnsley("barnsley", "c*if(x < 0, z+1, z-1)", {}, "-0.6+1.1i"),
    barnsley("barnsley2", "c*if(im(c*z) < 0, z+1, z-1)", {"0", "2.5", "5.5"}, "-0.6+1.1i"),
    barnsley("barnsley3", "z^2-1+c*min(x, 0)", {"0", "2.5", "3.5"}, "0.4i"),
    {.name = "symbarn",
     .step = "c*(z+if(x < 0, 1, -1)+if(y < 0, i, -i))",
     .radius_scale = 2,
     .view = {"0", "8", "1"},
     .julia_seed = "1.3+1.3i",
     .opens_as_julia = true},
    {.name = "octo",
     .step = "t = z^3+w; w = z+c; t",
     .state = "w = 0",
     .until = "abs(w) >= radius",
     .first_z = zero,
     .swaps = true},
    {.name = "phoenix", .step = "z^2+re(c)+im(c)*zprev", .julia_seed = "0.56667-0.5i", .opens_as_julia = true},
    magnet("magnet", "((z^2+c-1)/(2z+c-2))^2", {"1.5", "3", "4.4"}),
    magnet("magnet2", "((z^3+3(c-1)*z+(c-1)(c-2))/(3z^2+3(c-2)*z+(c-1)(c-2)+1))^2", {"1", "3", "3.2"}),
    {.name = "trice", .step = "(z^2+z)/2+c", .view = {"0", "2.5", "4.5"}},
    // Its second z is 2, which must not escape by a rounding error.
    {.name = "catseye", .step = "c/z+z/c", .radius_scale = 1.00001, .view = {"0", "2.5", "4.5"}},
    {.name = "mlambda",
     .step = "c*z*(1-z)",
     .swaps = true,
     .view = {"0", "2.5", "5.5"},
     .julia_seed = "0.5",
     .opens_as_julia = true},
    {.name = "manowar", .step = "t = z^2+w+c; w = z; t", .state = "w = z"},
    {.name = "spider", .step = "z = z^2+w; w = w/2+z", .state = "w = c", .view = {"0", "2.5", "4.5"}},
    {.name = "beryl",
     .step = "t = z+w; w = z*w; t",
     .state = "w = c",
     .until = "abs(z) >= 3 and abs(w) >= 2abs(z)",
     .view = {"-0.6", "2", "2"},
     .julia_seed = "1",
     .opens_as_julia = true},
    gasket("sier", "k = re(c)+i*abs(im(c)); g = 1"),
    gasket("goldsier", "k = re(c)+i*abs(im(c)); g = 0.6180339"),
    carpet("carpet", "u = abs(re(c)); v = abs(im(c)); m = 3"),
    carpet("carpet4", "u = abs(re(c)); v = abs(im(c)); m = 4"),
    // Each step enlarges the nearest of six points of a star.
    {.name = "koch",
     .step = "3z-if(abs(y) > sqrt(3)*abs(x), 2i*sign(y), sqrt(3)*sign(x)+i*sign(y))",
     .until = "d = sqrt(3)*abs(x); (d+y <= 1 and y >= -1/2) or (d-y <= 1 and y <= 1/2)"},
    {.name = "hornflake",
     .step = "(1.5-0.866i)*z-0.866-1.5i",
     .state = "z = re(c)+i*abs(im(c))",
     .until = "x < 0 and y > 0 and y-x/sqrt(3) < 1",
     .view = {"-0.75", "3.8756", "3.8756"}},
    {.name = "circle7",
     .step = "m = if(abs(y) > sqrt(3)*abs(x), 2i*sign(y), sqrt(3)*sign(x)+i*sign(y)); 3z-if(abs(3z-m) < 1, m, 0)",
     .own_radius = 1,
     .opens_as_julia = true},
    {.name = "clock",
     .step = "m = 2exp(i*pi/6*round(6arg(z)/pi)); 3z-if(abs(3z-m) < 1/2, m, 0)",
     .own_radius = 5.0 / 6,
     .opens_as_julia = true},
    {.name = "user", .view = {"0", "5", "5"}},
});

}  // namespace

const XaosBuiltIn& find_xaos_built_in(std::string_view name) {
  const auto* found = std::ranges::find(built_ins, name, &XaosBuiltIn::name);
  if (found != built_ins.end()) return *found;
  throw BadInput(quoted_excerpt(name) + " cannot be imported; these can: " + listed(built_ins, &XaosBuiltIn::name));
}

}  // namespace fieldscope
