// Colouring formulas to start from. Their names stand for them in options.
#pragma once

namespace fieldscope {

struct ColourPreset {
  const char *name, *formula, *help;
};

constexpr ColourPreset outside_presets[] = {
    {"smooth", "level", "What the shade gives, to build on"},
    {"histogram", "0.82 rank", "The count's rank, so that each colour covers an equal area"},
    {"bands", "iter/16", "A flat band for each count"},
    {"stripes", "0.35 + 0.6 mean(im(sign(z)^4))", "The average direction of the whole orbit"},
    {"trap", "sqrt(least(|z|))", "How near the orbit comes to 0"},
    {"circle", "0.5 exp(-12 least(abs(|z| - 1)))", "How near the orbit comes to the unit circle"},
    {"cross", "least(min(|x|, |y|))^(1/3)", "How near the orbit comes to an axis"},
    // The textbook's |z| - abs(p - |c|) cancels in floats once z is large.
    {"triangle", "p = |z - c|; 2 mean((re((z - c) conj(c)) + p |c|)/((|z| + abs(p - |c|)) min(p, |c|)))",
     "The triangle inequality: where each |z| lies between the least and the most that it could be"},
    {"curvature", "2 mean(|arg((z - zprev)/(zprev - zprev2))|)/pi", "How sharply the orbit turns, on average"},
    {"binary", "level + {y < 0: 0.25, 0}", "Binary decomposition: the half plane in which the orbit escapes"},
    {"direction", "f = iter - count; level + 0.06 (f cos(arg(z)) + (1 - f) cos(2 arg(z)))",
     "Rays, from the direction in which the orbit escapes"},
    {"edge", "-ln(distance)/12", "The estimated distance to the set"},
};

constexpr ColourPreset inside_presets[] = {
    // All of a Julia set's inside ends on one cycle, so only the first points of an orbit tell its parts apart.
    {"bubbles", "sqrt(least(|z| + iter/100))", "How near to 0 the orbit comes, and how soon. It suits Julia sets"},
    {"veins", "1.5 least(min(|x|, |y|) + (iter/200)^2)^(1/3)",
     "How near to an axis the orbit comes, and how soon. It suits Julia sets"},
    {"cycle", "0.618 period", "The period of the cycle. A Julia set has only one"},
    {"attraction", "0.5 |multiplier|", "How weakly the cycle attracts. A Julia set has only one"},
    {"rotation", "arg(multiplier)/(2 pi)",
     "The angle by which each trip round the cycle turns. A Julia set has only one"},
    {"trap", "sqrt(least(|z|))", "How near the orbit comes to 0"},
    {"cross", "least(min(|x|, |y|))^(1/3)", "How near the orbit comes to an axis"},
    {"edge", "-ln(distance)/12", "The estimated distance to the edge of the Mandelbrot plane's component"},
    {"lyapunov", "l = mean(ln|slope|); {l < 0: 0.45 + 0.5 (1 - exp(l)), 0.12 exp(-3 l)}",
     "The Lyapunov exponent: light where orbits are stable, and dark where they are chaotic"},
};

}  // namespace fieldscope
