#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/files/import/fractint/types.h"

namespace fieldscope::fractint {
namespace {

using enum Type::Start;
using End = Type::End;
using Text = std::string_view;

constexpr Inputs p1 = 1, p2 = 2, p3 = 4;
constexpr Text small = "-2/2/-1.5/1.5", left = "-2.5/1.5/-1.5/1.5", medium = "-4/4/-3/3", large = "-8/8/-6/6";

// Each serves a Mandelbrot type and its Julia type.
constexpr Text quadratic = "z = sqr(z) + c", power = "z = z^p2 + c", tower = "z = z^z + z^trunc(real(p2)) + c",
               quartic = "z = sqr(z), if (escaped(z) == 0), z = sqr(z) + c, endif", logistic = "z = c*z*(1 - z)",
               scaled_fn = "z = c*fn1(z)", fn_and_square = "z = fn1(z) + sqr(z) + c",
               fn_and_exp = "z = fn1(z) + exp(z) + c", weighted = "z = weight*sqr(z) + c",
               either_plus = "if (|z| < p2), z = fn1(z), else, z = fn2(z), endif, z = z + c",
               either_times = "if (|z| < p2), z = fn1(z), else, z = fn2(z), endif, z = c*z",
               barnsley1 = "if (z >= 0), z = z - 1, else, z = z + 1, endif, z = z*c",
               barnsley2 = "if (imag(z*c) >= 0), z = z - 1, else, z = z + 1, endif, z = z*c",
               barnsley3 = "if (z > 0), z = sqr(z) - 1, else, z = sqr(z) - 1 + c*real(z), endif",
               magnet1 = "z = sqr((sqr(z) + c - 1)/(2*z + c - 2))",
               magnet2 = "z = sqr((z*(sqr(z) + 3*(c - 1)) + k)/(3*z*(z + c - 2) + k + 1))",
               man_o_war = "t = z, z = sqr(z) + last + c, last = t",
               phoenix =
                   "t = z, if (degree >= 2), z = z^(degree - 1)*(z + a), elseif (degree <= -3), "
                   "z = z^(-degree - 2)*(sqr(z) + a), else, z = sqr(z) + a, endif, z = z + b*last, last = t",
               real_phoenix = "a = real(c), b = imag(c), degree = trunc(real(p2)), last = 0",
               complex_phoenix = "a = c, b = p2, degree = trunc(real(p3)), last = 0";

// Four dimensions: z and w hold a quaternion, and u and v the two halves of a hypercomplex number.
constexpr Text quaternion =
                   "size = |z| + |w|, if (size <= bailout), t = 2*real(z)*w + p2, z = sqr(z) - |w| + c, w = t, endif, "
                   "size <= bailout",
               hypercomplex =
                   "u = fn1(u) + (c + (0,1)*p2), v = fn1(v) + (c - (0,1)*p2), z = (u + v)/2, |u| + |v| <= 2*bailout";

// When it is done, z is what the colourings see.
constexpr Text newton =
                   "is_odd = 1 - is_odd, lower = z^(n - 1), upper = lower*z, miss = |upper - root|, if (miss >= near), "
                   "z = ((n - 1)*upper + root)/(n*lower), else, z = found(z), endif, miss >= near",
               whole_newton = "n = trunc(real(p1)), if (n < 2), n = 3, endif, root = 1, near = 0.3*pi/n, is_odd = 0",
               complex_newton = "n = p1, root = p2, near = 0.001";

constexpr auto types = std::to_array<Type>({
    {"mandel", quadratic, classic, "", left},
    {"julia", quadratic, julia, "0.3/0.6"},
    {"mandel4", quartic, classic, ""},
    {"julia4", quartic, julia, "0.6/0.55"},
    {"manzpower", power, mandelbrot, "0/0/2", small, 4, "", End::escape, p2},
    {"julzpower", power, julia, "0.3/0.6/2", small, 4, "", End::escape, p2},
    {"manzzpwr", tower, mandelbrot, "0/0/2", left, 4, "", End::escape, p2},
    {"julzzpwr", tower, julia, "-0.3/0.3/2", small, 4, "", End::escape, p2},
    {"mandellambda", logistic, classic, "", "-3/5/-3/3"},
    {"lambda", logistic, julia, "0.85/0.6", "-1.5/2.5/-1.5/1.5"},
    {"mandelfn", scaled_fn, mandelbrot, "", large, 64, "", End::strip},
    {"lambdafn", scaled_fn, julia, "1/0.4", medium, 64, "", End::strip},
    {"manfn+zsqrd", fn_and_square, classic, "", left},
    {"julfn+zsqrd", fn_and_square, julia, "-0.5/0.5"},
    {"manfn+exp", fn_and_exp, mandelbrot, "", large},
    {"julfn+exp", fn_and_exp, julia, "", medium},
    {"mandel(fn||fn)", either_plus, mandelbrot, "0/0/0.5", medium, 64},
    {"julia(fn||fn)", either_plus, julia, "0/0/8", medium, 64},
    {"manlam(fn||fn)", either_times, mandelbrot, "0/0/10", medium, 64},
    {"lambda(fn||fn)", either_times, julia, "1/0.1/1", medium, 64},
    {"barnsleym1", barnsley1, mandelbrot, ""},
    {"barnsleyj1", barnsley1, julia, "0.6/1.1"},
    {"barnsleym2", barnsley2, mandelbrot, ""},
    {"barnsleyj2", barnsley2, julia, "0.6/1.1"},
    {"barnsleym3", barnsley3, mandelbrot, ""},
    {"barnsleyj3", barnsley3, julia, "0.1/0.36"},
    {"magnet1m", magnet1, classic, "", medium, 100, "", End::magnet},
    {"magnet1j", magnet1, julia, "", large, 100, "", End::magnet},
    {"magnet2m", magnet2, classic, "", "-1.5/3.7/-1.95/1.95", 100, "k = (c - 1)*(c - 2)", End::magnet},
    {"magnet2j", magnet2, julia, "", large, 100, "k = (c - 1)*(c - 2)", End::magnet},
    {"manowar", man_o_war, classic, "", left, 4, "last = pixel"},
    {"manowarj", man_o_war, julia, "", left, 4, "last = pixel"},
    {"mandphoenix", phoenix, mandelbrot, "", left, 4, real_phoenix, End::escape, p2},
    {"phoenix", phoenix, julia, "0.56667/-0.5", small, 4, real_phoenix, End::escape, p2},
    {"mandphoenixclx", phoenix, mandelbrot, "0/0/0.5", left, 4, complex_phoenix, End::escape, p3},
    {"phoenixcplx", phoenix, julia, "0.2/0/0.3", small, 4, complex_phoenix, End::escape, p3},
    {"marksmandel", weighted, mandelbrot, "0/0/1", small, 4,
     "weight = 1, if (p2 >= 2), weight = z^trunc(real(p2) - 1), endif", End::escape, p2},
    {"marksjulia", weighted, julia, "0.1/0.9/1", small, 4,
     "weight = 1, if (p2 >= 2), weight = c^trunc(real(p2) - 1), endif", End::escape, p2},
    {"cmplxmarksmand", weighted, mandelbrot, "0/0/1", small, 4, "weight = c^(p2 - 1)"},
    {"cmplxmarksjul", weighted, julia, "0.3/0.6/1", small, 4, "weight = c^(p2 - 1)"},
    {"marksmandelpwr", "z = weight*fn1(z) + c", classic, "", left, 4, "weight = z^(z - 1)"},
    {"tim's_error", "t = fn1(z), x = real(t*weight), z = x + flip(x*imag(weight) - imag(t)*real(weight)) + c", classic,
     "", "-2.9/4.3/-2.7/2.7", 4, "weight = z^(z - 1)"},
    {"spider", "z = sqr(z) + web, web = web/2 + z", classic, "", left, 4, "web = pixel"},
    {"tetrate", "z = c^z", mandelbrot, ""},
    {"fn(z)+fn(pix)", "z = fn1(z) + shift", mandelbrot, "0/0/1", "-3.6/3.6/-2.7/2.7", 64, "shift = p2*fn2(c)"},
    {"fn(z*z)", "z = fn1(sqr(z))", julia, "", medium},
    {"fn*fn", "z = fn1(z)*fn2(z)", julia, "", medium, 64},
    {"fn*z+z", "z = p1*z*fn1(z) + p2*z", own, "1/0/1", medium, 64, "z = pixel"},
    {"fn+fn", "z = p1*fn1(z) + p2*fn2(z)", own, "1/0/1", medium, 64, "z = pixel"},
    {"sqr(fn)", "z = sqr(fn1(z))", julia, "", medium, 64},
    {"sqr(1/fn)", "z = sqr(1/fn1(z))", julia, "", medium, 64},
    {"sierpinski", "if (imag(z) > 0.5), z = 2*z - (0,1), elseif (z > 0.5), z = 2*z - 1, else, z = 2*z, endif", julia,
     "", "-1.3333334/2.1333334/-0.9/1.7", 127},
    {"dividebrot5", "z = sqr(z)/(z^a + b) + c", own, "2", left, 16,
     "z = 0, a = 2 - trunc(real(p1)), b = imag(p1) + 1e-20"},
    {"popcornjul", "x = real(z), y = imag(z), z = z - p1*fn1(y + fn2(p2*y)) - flip(p1*fn3(x + fn4(p2*x)))", own,
     "0.05/0/3", "-3/3/-2.25/2.25", 4, "z = pixel"},
    {"volterra-lotka",
     "x = real(z), y = imag(z), u = x - x*y, v = x*y - y, a = x + imag(p1)*u, b = y + imag(p1)*v, "
     "z = z + real(p1)/2*(u + a - a*b + flip(v - b + a*b))",
     own, "0.739/0.739", "0/6/0/4.5", 256, "z = pixel"},
    {"quat", quaternion, own, "", small, 64, "z = w = 0", End::own},
    {"quatjul", quaternion, julia, "-0.745/0/0.113/0.05", small, 64, "w = p3", End::own},
    {"hypercomplex", hypercomplex, own, "", small, 64, "z = u = v = 0", End::own},
    {"hypercomplexj", hypercomplex, julia, "-0.745/0/0.113/0.05", small, 64, "u = z + (0,1)*p3, v = z - (0,1)*p3",
     End::own},
    {"newton", newton, julia, "3", small, 0, whole_newton, End::own, p1},
    {"newtbasin", newton, julia, "3", small, 0, whole_newton, End::own, p1},
    {"complexnewton", newton, julia, "3/0/1", small, 0, complex_newton, End::own, p1},
    {"complexbasin", newton, julia, "3/0/1", small, 0, complex_newton, End::own, p1},
    {"halley",
     "last = z, lower = z^(n - 1), f = z*(lower*z - 1), slope = (n + 1)*lower*z - 1, "
     "z = z - relax*f/(slope - (n + 1)*n*lower*f/(2*slope)), cabs(|z| - |last|) >= p2",
     own, "6/1/0.0001", small, 0,
     "z = pixel, n = trunc(real(p1)), if (n < 2), n = 2, endif, relax = imag(p1) + flip(imag(p2))", End::own, p1},
});

struct OtherKind {
  Text kind, names;
};

constexpr auto other_kinds = std::to_array<OtherKind>({
    {"an iterated function system (IFS)", "ifs ifs3d"},
    {"an L-system", "lsystem"},
    {"a cellular automaton", "cellular ant"},
    {"a random picture", "plasma diffusion"},
    {"a bifurcation diagram", "bifurcation biflambda bifmay bifstewart bif+sinpi bif=sinpi"},
    {"a Lyapunov diagram", "lyapunov"},
    {"a solid in three dimensions", "julibrot"},
    {"a plot of orbits",
     "chip dynamic gingerbreadman henon hopalong icons icons3d julia_inverse kamtorus kamtorus3d latoocarfian lorenz "
     "lorenz3d lorenz3d1 lorenz3d3 lorenz3d4 mandelcloud martin pickover popcorn quadruptwo rossler3d threeply"},
});

}  // namespace

const Type& find_type(const std::string& name) {
  if (const auto* found = std::ranges::find(types, name, &Type::name); found != types.end()) return *found;
  for (const auto& [kind, names] : other_kinds) {
    if (std::ranges::count(split(names, ' '), name) == 0) continue;
    throw BadInput(quoted_excerpt(name) + " is " + std::string(kind) + ", and only escape-time types open");
  }
  throw BadInput(quoted_excerpt(name) + " is not a type that Fieldscope can draw");
}

}  // namespace fieldscope::fractint
