// The orbits of imported formulas, against each program's own step written out here in complex numbers.
#include <gmock/gmock.h>

#include <set>

#include "support/backend_test.h"
#include "support/imports.h"

namespace fieldscope::import_test {
namespace {

class Imported : public BackendTest {
 protected:
  using Start = std::function<Point(Point pixel)>;
  using Step = std::function<Point(Point z, Point pixel)>;

  static Point zero(Point /*pixel*/) { return {}; }
  static Point itself(Point pixel) { return pixel; }

  using Stop = std::function<bool(Point z)>;

  // Against `radius`, whatever the file says.
  void expect_orbits(const std::string& text, const Start& start, const Step& step, int steps = 4) {
    Scene scene = scene_of(text);
    scene.layers[0].as<FractalLayer>()->bailout = radius;
    expect_counts(text, scene, start, step, [&](Point z) { return std::abs(z) > radius; }, steps);
  }

  // Against the file's own test.
  void expect_program(const std::string& text, const Start& start, const Step& step, const Stop& stops, int steps = 6) {
    EXPECT_GE(expect_counts(text, scene_of(text), start, step, stops, steps), 3U) << text;
  }

  // Returns how many different counts there are.
  size_t expect_counts(const std::string& text, Scene scene, const Start& start, const Step& step, const Stop& stops,
                       int steps) {
    scene.view = {DecimalComplex::parse("0.013+0.007i"), Decimal::parse("3")};
    scene.layers[0].as<FractalLayer>()->iterations = steps;
    const std::vector<double> counts = render_values(scene, size);
    for (int index = 0; index < std::ssize(counts); ++index) {
      const int column = index % size.width, row = index / size.width;
      const Point pixel = Point(0.013, 0.007) + 0.15 * Point(column - 19.5, 9.5 - row);
      count = 0;
      for (Point z = start(pixel); count <= steps && !stops(z); ++count) z = step(z, pixel);
      if (counts[index] == (count > steps ? -1 : count)) continue;
      ADD_FAILURE() << text << " at " << pixel << " gives " << counts[index] << ", not " << count;
      break;
    }
    return std::set(counts.begin(), counts.end()).size();
  }

  double radius = 3;
  int count = 0;  // Of the steps that the expected orbit has taken.
};
FS_INSTANTIATE_ON_BACKENDS(Imported);

// Without the added c.
Point kalles_step(int type, int power, Point z) {
  const double x = z.real(), y = z.imag();
  const Point w = pow(z, power);
  if (type == 0) return w;
  if (type == 1) return pow(Point(fabs(x), fabs(y)), power);
  if (type == 2) return {fabs(w.real()), fabs(w.imag())};
  if (type == 3) return {fabs(w.real()), w.imag()};
  if (type == 4) return power == 3 ? Point(-w.real(), w.imag()) : conj(w);
  const double product = type == 5 ? x * y : type == 6 || type == 8 ? fabs(x) * y : x * fabs(y);
  return {type == 6 || type == 7 ? w.real() : fabs(w.real()), -2 * product};
}

TEST_P(Imported, EveryKallesTypeAtEveryPower) {
  for (int type = 0; type <= 9; ++type) {
    for (int power = 2; power <= (type < 5 ? 5 : 2); ++power) {
      expect_orbits(
          std::format("FractalType: {}\nPower: {}\nSeedI: 0.25\nFactorAR: 2", type, power),
          [](Point) { return Point(0, 0.25); }, [&](Point z, Point c) { return kalles_step(type, power, z) + c; });
    }
  }
}

double sign(double value) { return value < 0 ? -1 : 1; }
Point ship(Point z) { return {fabs(z.real()), fabs(z.imag())}; }

// Each part of z^power is multiplied by the signs that its letters name: of x, of y, or of that part itself (s).
TEST_P(Imported, KallesTypesThatChangeThePartsOfAPower) {
  struct Row {
    int type, power;
    std::string_view real, imaginary;
  };
  for (const Row& row : std::vector<Row>{
           {10, 3, "x", "-s"},   {11, 3, "x", ""},    {12, 3, "", "y"},    {13, 3, "", "s"},    {14, 3, "x", "-sy"},
           {15, 4, "", "y"},     {16, 4, "", "x"},    {17, 4, "", "-x"},   {18, 4, "s", "y"},   {19, 4, "s", "x"},
           {20, 4, "s", "-x"},   {21, 4, "", "s"},    {22, 4, "s", "-"},   {23, 4, "", "-sxy"}, {24, 4, "", "sxy"},
           {25, 4, "s", "-sxy"}, {26, 4, "s", "sxy"}, {27, 5, "x", ""},    {28, 5, "x", "-"},   {29, 5, "s", "-"},
           {30, 5, "x", "-s"},   {31, 5, "x", "-sy"}, {32, 5, "x", "sy"},  {34, 4, "", "sx"},   {35, 4, "", "-sy"},
           {36, 4, "", "sy"},    {37, 4, "s", "sx"},  {38, 4, "s", "-sy"}, {39, 4, "s", "sy"},  {76, 3, "-", "-sy"},
           {84, 3, "s", "-sy"},  {89, 5, "s", "-sy"}, {90, 5, "s", "sy"}}) {
    expect_orbits(std::format("FractalType: {}", row.type), zero, [&](Point z, Point c) {
      const auto changed = [&](double part, std::string_view letters) {
        double factor = 1;
        for (const char letter : letters) {
          factor *= sign(letter == '-' ? -1 : letter == 'x' ? z.real() : letter == 'y' ? z.imag() : part);
        }
        return part * factor;
      };
      const Point w = pow(z, row.power);
      return Point(changed(w.real(), row.real), changed(w.imag(), row.imaginary)) + c;
    });
  }
}

TEST_P(Imported, OtherKallesTypes) {
  const Point k(0.75, -0.5), seed(0.25, 0.5);
  const auto expect = [&](int type, int power, const std::function<Point(Point)>& step) {
    expect_orbits(
        std::format("FractalType: {}\nPower: {}\nFactorAR: 0.75\nFactorAI: -0.5\nSeedR: 0.25\nSeedI: 0.5", type, power),
        [&](Point) { return seed + (type >= 97 ? 1.0 : 0.0); }, [&](Point z, Point c) { return step(z) + c; });
  };
  int mothbrot = 54;
  for (int power = 2; power <= 6; ++power) {
    for (int plain = 1; plain < power; ++plain) {
      expect(mothbrot++, power, [&](Point z) { return pow(z, plain) * pow(ship(z), power - plain); });
    }
  }
  for (int type = 45; type <= 50; ++type) {
    const int power = (type - 37) / 2;
    expect(type, power, [&](Point z) { return k * z * z + (type % 2 == 1 ? 1.0 : -1.0) * pow(z, power); });
  }
  expect(41, 2, [](Point z) { return ship(z) * (ship(z) - 1.0); });
  expect(51, 4, [](Point z) { return z * z * ship(z * z); });
  expect(53, 2, [](Point z) { return Point(norm(z), z.real() * (1.5 * z.imag() - 0.5 * z.real())); });
  expect(71, 2, [&](Point z) { return pow(z * exp(k / z), 2); });
  expect(74, 3, [](Point z) { return std::polar(std::pow(abs(z), 3.75), 3 * arg(z)); });
  expect(83, 4, [](Point z) { return ship(pow(z * (ship(z) - 1.0), 2)); });
  expect(93, 2, [](Point z) { return cos(z); });
  expect(95, 4, [](Point z) { return z - z / (1.0 + z * z * z); });
  radius = 1.5;  // Few orbits of the Nova types go further.
  expect(97, 3, [](Point z) { return (2.0 * z + pow(z, -2)) / 3.0; });
  expect(98, 2, [](Point z) { return (z + 1.0 / z) / 2.0; });
  expect(99, 3, [](Point z) { return z * (pow(z, 3) + 2.0) / (2.0 * pow(z, 3) + 1.0); });
  expect(100, 2, [](Point z) { return 2.0 / (z + 1.0 / z); });
  expect(101, 2, [](Point z) { return (pow(z, 4) + 6.0 * z * z + 1.0) / (4.0 * z * (z * z + 1.0)); });
  expect(102, 3, [](Point z) { return (5.0 * pow(z, 6) + 5.0 * pow(z, 3) - 1.0) / (9.0 * pow(z, 5)); });
}

TEST_P(Imported, KallesHybrids) {
  expect_orbits(
      kalles_hybrid("0/3|1,0,0,1,2,0.5,-1;0,0,1,0,1,1,0;1|0,0,0,0,3,1,0;0,1,0,0,1,2,0;3" +
                    std::string("|0,0,0,0,1,1,0;1,1,1,1,0,0,1;2\nSeedR: 0.25")),
      [](Point) { return Point(0.25); },
      [](Point z, Point c) {
        const Point w = Point(0.5, -1) * pow(Point(fabs(z.real()), -z.imag()), 2) + conj(z);
        return w * w * w / (2.0 * Point(w.real(), fabs(w.imag()))) * Point(0, 1) + c;
      });

  // Each letter of `order` is one step: a square, a Burning Ship or a folded cube.
  const std::string square = alone("0,0,0,0,2,1,0"), burning = alone("1,1,0,0,2,1,0"),
                    cube = alone("0,0,0,0,3,1,0") + alone("1,0,0,0,1,1,0");
  const auto expect = [&](const std::string& formula, std::string_view order) {
    const auto step = [&](Point z, Point c) {
      const Point w = z * z * z;
      return c + (order.at(count) == 's' ? z * z
                  : order[count] == 'b'  ? pow(ship(z), 2)
                                         : Point(fabs(w.real()), w.imag()));
    };
    expect_orbits(kalles_hybrid(formula), zero, step, int(order.size()) - 1);
  };
  expect(std::format("0/2{}/1{}/1{}", square, burning, cube), "ssbcssbcss");
  expect(std::format("1/3{}/1{}/2{}", square, burning, cube), "sssbccbccb");
  expect(std::format("2/2{}/1{}/5{}", cube, burning, square), "ccbsssssss");
  expect(std::format("0/3{}/400{}", burning, cube), "bbbccccccc");
}

TEST_P(Imported, FraktalerHybridsTakeTurns) {
  const auto step = [&](Point z, Point c) {
    return std::array{z * z, pow(conj(ship(z)), 2), z * z * z}.at(count % 3) + c;
  };
  expect_orbits(
      "[[formula]]\n[[formula]]\nopcodes = 'negx absx absy negy sqr add'\n[[formula]]\nopcodes = ''\npower = 3", zero,
      step, 9);
}

TEST_P(Imported, FraktalerFlagsAndOpcodes) {
  expect_orbits("[[formula]]\nabs_x = true\nneg_x = true\npower = 3", zero,
                [](Point z, Point c) { return pow(Point(-fabs(z.real()), z.imag()), 3) + c; });
  expect_orbits("[[formula]]\nabs_y = true\nneg_y = true", zero,
                [](Point z, Point c) { return pow(Point(z.real(), -fabs(z.imag())), 2) + c; });
  expect_orbits("[[formula]]\nopcodes = 'store sqr sqr mul negy rot{-30} add'", zero,
                [](Point z, Point c) { return conj(pow(z, 5)) * turn(-30) + c; });
  expect_orbits("[[formula]]\nopcodes = 'absx sqr mul absy negx add'", zero, [](Point z, Point c) {
    const Point w = pow(Point(fabs(z.real()), z.imag()), 2) * z;
    return Point(-w.real(), fabs(w.imag())) + c;
  });
}

TEST_P(Imported, XaosBuiltInFormulas) {
  for (const int power : {3, 4, 5, 6, 9}) {
    expect_orbits(std::format("(formula 'mandel{})", power), zero, [&](Point z, Point c) { return pow(z, power) + c; });
  }
  expect_orbits(
      "(formula 'mbar)(plane 2)(perturbation 0.1 0)", [](Point p) { return 1.0 / p + 0.35; },
      [](Point z, Point p) { return conj(z * z) + 1.0 / p + 0.25; });
  expect_orbits("(formula 'magnet)", zero,
                [](Point z, Point c) { return pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2); });
  expect_orbits(
      "(formula 'magnet2)(perturbation 0 0.5)", [](Point) { return Point(0, 0.5); },
      [](Point z, Point c) {
        const Point k = c * c - 3.0 * c;
        return pow((z * z * z + 3.0 * z * (c - 1.0) + k + 2.0) / (3.0 * z * (z + c - 2.0) + k + 3.0), 2);
      });
  Point before;
  const auto forget = [&](Point pixel) {
    before = 0;
    return pixel;
  };
  const auto phoenix = [&](Point z, Point c) { return z * z + c.real() + c.imag() * std::exchange(before, z); };
  expect_orbits("(formula 'phoenix)(julia #f)", forget, phoenix);
  expect_orbits("(formula 'phoenix)", forget, [&](Point z, Point) { return phoenix(z, {0.56667, -0.5}); });
  const auto newton = [](Point z, double n) { return (n - 1) / n * z + pow(z, 1 - n) / n; };
  expect_orbits("(formula 'newton4)", itself, [&](Point z, Point) { return newton(z, 4); });
  expect_orbits("(formula 'newton)(perturbation 0.3 0)", itself, [&](Point z, Point) { return newton(z, 3) + 0.3; });
  expect_program(
      "(formula 'newton)(juliaseed 1.1 0)(julia #t)", [&](Point) { return before = 9, Point(1.1); },
      [&](Point z, Point c) { return newton(before = z, 3) + c; }, [&](Point z) { return norm(z - before) <= 1e-6; },
      8);
}

bool is_past_2(Point z) { return norm(z) >= 4; }

TEST_P(Imported, XaosFormulasWithBranches) {
  const auto toward_zero = [](Point z, double side) { return z - sign(side); };
  expect_program(
      "(formula 'barnsley)", itself, [&](Point z, Point) { return toward_zero(z, z.real()) * Point(-0.6, 1.1); },
      is_past_2);
  expect_program(
      "(formula 'barnsley2)(julia #f)", zero, [&](Point z, Point c) { return toward_zero(z, (z * c).imag()) * c; },
      is_past_2);
  expect_program(
      "(formula 'barnsley3)(plane 1)", [](Point p) { return 1.0 / p; },
      [](Point z, Point) { return z * z - 1.0 + Point(0, z.real() > 0 ? 0 : 0.4 * z.real()); }, is_past_2);
  expect_program(
      "(formula 'symbarn)(bailout 1)", itself,
      [](Point z, Point) { return (z - Point(sign(z.real()), sign(z.imag()))) * Point(1.3, 1.3); }, is_past_2);
  expect_program("(formula 'trice)", itself, [](Point z, Point c) { return z * (z + 1.0) / 2.0 + c; }, is_past_2);
  expect_program(
      "(formula 'catseye)", itself, [](Point z, Point c) { return (z * z + c * c) / (z * c); },
      [](Point z) { return norm(z) >= 4 + 1e-8; });
  expect_program(
      "(formula 'mlambda)", [](Point) { return Point(0.5); }, [](Point z, Point c) { return c * (z - z * z); },
      is_past_2);
  expect_program(
      "(formula 'mlambda)(julia #f)(perturbation 1 0)", itself,
      [](Point z, Point p) { return (p + 1.0) * (z - z * z); }, is_past_2);
}

TEST_P(Imported, XaosFormulasWithState) {
  const Point seed(0.125, -0.25);
  for (const bool is_julia : {false, true}) {
    const auto text = [&](const char* name) {
      return std::format("(formula '{})(juliaseed 0.125 -0.25)(julia #{})", name, is_julia ? 't' : 'f');
    };
    const auto c_of = [&](Point pixel) { return is_julia ? seed : pixel; };
    Point w;
    expect_program(
        text("manowar"), [&](Point p) { return w = p; },
        [&](Point z, Point p) { return z * z + std::exchange(w, z) + c_of(p); }, is_past_2);
    const auto from_c = [&](Point p) { return w = c_of(p), p; };
    const auto spider = [&](Point z, Point) { return z * z + std::exchange(w, z * z + 1.5 * w); };
    expect_program(text("spider"), from_c, spider, is_past_2);
    expect_program(
        text("beryl"), from_c, [&](Point z, Point) { return z + std::exchange(w, z * w); },
        [&](Point z) { return norm(z) >= 9 && norm(w) >= 4 * norm(z); });
    expect_program(
        text("octo") + "(perturbation 0.5 0)(bailout 9)", [&](Point p) { return w = 0, is_julia ? seed : p; },
        [&](Point z, Point p) { return z * z * z + std::exchange(w, z + (is_julia ? p : 0.5)); },
        [&](Point) { return norm(w) >= 9; });
  }
}

// In this Julia set z goes round a circle, so the last z is the pixel, turned by the seed 5 times.
TEST_P(Imported, XaosColoursTheInsideByTheLastPoint) {
  std::string greys =
      "(formula 'user)(usrform \"Z*C\")(juliaseed 0 1)(julia #t)(maxiter 5)(view 0.01 0 4 2)(palettecolors";
  for (int level = 0; level < 256; ++level) greys += std::format(" \"{0:02x}{0:02x}{0:02x}\"", level);
  const std::vector<Rgba> sizes = render_picture(scene_of(greys + ")(maxiter 100)(incoloring 1)"), size);
  const std::vector<Rgba> angles = render_picture(scene_of(greys + ")(incoloring 2)"), size);
  for (int index = 0; index < std::ssize(sizes); ++index) {
    const int column = index % size.width, row = index / size.width;
    const Point pixel = 0.01 + 0.1 * Point(column - 19.5, row - 9.5);
    if (abs(pixel) > 2) continue;
    ASSERT_NEAR(sizes[index].g, norm(pixel) * 50 + 1, 2) << pixel;
    ASSERT_NEAR(angles[index].g, fabs(arg(pixel * Point(0, 1))) / std::numbers::pi * 39, 2) << pixel;
  }
  expect_program(
      "(formula 'magnet)(incoloring 1)", zero,
      [](Point z, Point c) { return pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2); },
      [](Point z) { return norm(z) >= 1e4 || norm(z - 1.0) <= 0.01; });
}

// The nearest of `count` points at a distance of 2, one of them straight up.
Point nearest_on_ring(Point z, int count) {
  Point best(0, 2);
  for (int index = 1; index < count; ++index) {
    if (const Point other = Point(0, 2) * turn(360.0 * index / count); abs(z - other) < abs(z - best)) best = other;
  }
  return best;
}

TEST_P(Imported, XaosFigures) {
  // Seen in shares of the sides of a triangle or rectangle that fills much of the picture.
  const auto of_triangle = [](Point p) { return Point(p.real() + p.imag() * 1.5 / 1.25, p.imag() / 1.25); };
  for (const auto& [name, scale] : {std::pair("sier", 2.0), {"goldsier", 1.6180339}}) {
    const auto kept = [&](double share) { return share * scale - (share * scale > scale - 1 ? scale - 1 : 0); };
    expect_program(
        std::format("(formula '{})(juliaseed -1.5 -1.25)", name), of_triangle,
        [&](Point z, Point) { return Point(kept(z.real()), kept(z.imag())); },
        [](Point z) { return z.real() < 0 || z.imag() < 0 || z.real() + z.imag() >= 1; });
  }
  for (const auto& [name, parts] : {std::pair("carpet", 3.0), {"carpet4", 4.0}}) {
    const auto is_inner = [&](double share) { return share * parts >= 1 && share * parts <= parts - 1; };
    const auto next = [&](double share) { return std::fmod(share * parts, 1); };
    expect_program(
        std::format("(formula '{})(julia #f)", name), itself,
        [&](Point z, Point) { return Point(next(z.real()), next(z.imag())); },
        [&](Point z) {
          return floor(z.real()) != 0 || floor(z.imag()) != 0 || (is_inner(z.real()) && is_inner(z.imag()));
        },
        3);
  }
  const auto in_triangle = [](Point z) {
    return std::ranges::all_of(std::array{0, 120, 240},
                               [&](int degrees) { return (z * turn(degrees)).imag() >= -0.5; });
  };
  expect_program(
      "(formula 'koch)", itself, [](Point z, Point) { return 3.0 * z - nearest_on_ring(z, 6); },
      [&](Point z) { return in_triangle(z) || in_triangle(-z); });
  const auto in_circles = [](int circles, double reach) {
    return [=](Point z, Point) {
      const Point moved = 3.0 * z - nearest_on_ring(z, circles);
      return abs(moved) < reach ? moved : 3.0 * z;
    };
  };
  expect_program("(formula 'circle7)", itself, in_circles(6, 1), [](Point z) { return abs(z) >= 1; });
  expect_program("(formula 'clock)", itself, in_circles(12, 0.5), [](Point z) { return abs(z) >= 2.5 / 3; });
  expect_program(
      "(formula 'hornflake)", [](Point p) { return Point(p.real(), fabs(p.imag())); },
      [](Point z, Point) { return (z - Point(0, 1)) * Point(1.5, -0.866); },
      [](Point z) { return z.real() < 0 && z.imag() > 0 && z.imag() < 1 + z.real() * std::numbers::inv_sqrt3; });
}

TEST_P(Imported, XaosPlanes) {
  const auto lambda = [](Point p) { return p / 2.0 - p * p / 4.0; };
  for (int plane = 0; plane <= 6; ++plane) {
    const auto start = [&](Point p) {
      const Point q = 1.0 / p;
      return std::array{p, q, q + 0.25, lambda(p), lambda(q), lambda(q + 1.0), q - 1.40115}.at(plane);
    };
    expect_orbits(std::format("(julia #t)(juliaseed -1 0.1)(plane {})", plane), start,
                  [](Point z, Point) { return z * z + Point(-1, 0.1); });
  }
}

TEST_P(Imported, XaosUserFormulasAreReadAsXaosReadsThem) {
  const auto expect = [&](const std::string& formula, const Step& step) {
    expect_orbits("(formula 'user)(usrform \"" + formula + "\")", itself, step);
  };
  expect("POWI(RABS(Z)+I*IM(Z);2)*{1;0.5}+C",
         [](Point z, Point c) { return pow(Point(fabs(z.real()), z.imag()), 2) * Point(1, 0.5) + c; });
  expect("1/2z^2^3+c", [](Point z, Point c) { return pow(z, 6) / 2.0 + c; });
  expect("c/2sin(z)^2(z-1)^2^2", [](Point z, Point c) { return c / 2.0 * pow(sin(z), 2) * pow(z - 1.0, 4); });
  expect("-2^2z+1e-1c", [](Point z, Point c) { return 4.0 * z + 0.1 * c; });
  expect("log2(z)acot(c)pi_2+coth(z)/pi2", [](Point z, Point c) {
    return log(z) / std::numbers::ln2 * atan(1.0 / c) * (std::numbers::pi / 2) + 0.5 * std::numbers::inv_pi / tanh(z);
  });
  Point before;
  expect("Z^2+C/N-0.2P^2", [&](Point z, Point c) {
    const Point p = count == 0 ? 0 : before;
    before = z;
    return z * z + c / double(std::max(count, 1)) - 0.2 * p * p;
  });
  expect("sqr(z)+c", [](Point z, Point c) { return pow(z, z) + c; });
  expect("powd(z;{2;1})+logn(5;c)abs(z)", [](Point z, Point c) { return z * z + log(c) / std::log(5) * abs(z); });
}

}  // namespace
}  // namespace fieldscope::import_test
