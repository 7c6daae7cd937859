// LaTeX's commands that stand for one sign, letter, word or space.
#pragma once

#include "core/typeset/latex.h"

namespace fieldscope::latex {

struct Symbol {
  std::string_view command, text;
};

struct Space {
  std::string_view command;
  float ems;
};

// clang-format off
constexpr Symbol small_greek[] = {
    {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"}, {"varepsilon", "ε"}, {"zeta", "ζ"},
    {"eta", "η"}, {"theta", "θ"}, {"vartheta", "ϑ"}, {"iota", "ι"}, {"kappa", "κ"}, {"lambda", "λ"}, {"mu", "μ"},
    {"nu", "ν"}, {"xi", "ξ"}, {"pi", "π"}, {"rho", "ρ"}, {"sigma", "σ"}, {"tau", "τ"}, {"upsilon", "υ"}, {"phi", "φ"},
    {"varphi", "φ"}, {"chi", "χ"}, {"psi", "ψ"}, {"omega", "ω"}};

constexpr Symbol capital_greek[] = {
    {"Gamma", "Γ"}, {"Delta", "Δ"}, {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Xi", "Ξ"}, {"Pi", "Π"}, {"Sigma", "Σ"},
    {"Phi", "Φ"}, {"Psi", "Ψ"}, {"Omega", "Ω"}};

constexpr Symbol ordinary[] = {
    {"infty", "∞"}, {"partial", "∂"}, {"nabla", "∇"}, {"ldots", "…"}, {"dots", "…"}, {"cdots", "⋯"}, {"prime", "′"},
    {"degree", "°"}, {"ell", "ℓ"}, {"hbar", "ħ"}, {"emptyset", "∅"}, {"forall", "∀"}, {"exists", "∃"}, {"neg", "¬"},
    {"angle", "∠"}, {"vert", "|"}, {"|", "‖"}, {"%", "%"}, {"$", "$"}, {"#", "#"}, {"&", "&"}, {"_", "_"}};

constexpr Symbol binary[] = {
    {"cdot", "·"}, {"times", "×"}, {"div", "÷"}, {"pm", "±"}, {"mp", "∓"}, {"circ", "∘"}, {"ast", "∗"}, {"cup", "∪"},
    {"cap", "∩"}, {"land", "∧"}, {"wedge", "∧"}, {"lor", "∨"}, {"vee", "∨"}, {"setminus", "∖"}, {"bmod", "mod"}};

constexpr Symbol relations[] = {
    {"le", "≤"}, {"leq", "≤"}, {"ge", "≥"}, {"geq", "≥"}, {"lt", "<"}, {"gt", ">"}, {"ne", "≠"}, {"neq", "≠"},
    {"approx", "≈"}, {"sim", "∼"}, {"equiv", "≡"}, {"propto", "∝"}, {"ll", "≪"}, {"gg", "≫"}, {"to", "→"},
    {"rightarrow", "→"}, {"leftarrow", "←"}, {"mapsto", "↦"}, {"Rightarrow", "⇒"}, {"implies", "⇒"}, {"iff", "⇔"},
    {"in", "∈"}, {"notin", "∉"}, {"subset", "⊂"}, {"subseteq", "⊆"}, {"mid", "|"}, {"perp", "⊥"}};

constexpr Symbol openings[] = {
    {"{", "{"}, {"lbrace", "{"}, {"lfloor", "⌊"}, {"lceil", "⌈"}, {"langle", "⟨"}, {"lvert", "|"}};
constexpr Symbol closings[] = {
    {"}", "}"}, {"rbrace", "}"}, {"rfloor", "⌋"}, {"rceil", "⌉"}, {"rangle", "⟩"}, {"rvert", "|"}};

constexpr Symbol large[] = {{"sum", "∑"}, {"prod", "∏"}, {"int", "∫"}, {"oint", "∮"}};

constexpr Symbol functions[] = {
    {"sin", "sin"}, {"cos", "cos"}, {"tan", "tan"}, {"cot", "cot"}, {"sec", "sec"}, {"csc", "csc"}, {"sinh", "sinh"},
    {"cosh", "cosh"}, {"tanh", "tanh"}, {"coth", "coth"}, {"arcsin", "arcsin"}, {"arccos", "arccos"},
    {"arctan", "arctan"}, {"exp", "exp"}, {"ln", "ln"}, {"log", "log"}, {"lim", "lim"}, {"min", "min"}, {"max", "max"},
    {"sup", "sup"}, {"inf", "inf"}, {"arg", "arg"}, {"det", "det"}, {"gcd", "gcd"}, {"Re", "Re"}, {"Im", "Im"}};

constexpr Symbol blackboard[] = {{"C", "ℂ"}, {"N", "ℕ"}, {"Q", "ℚ"}, {"R", "ℝ"}, {"Z", "ℤ"}};

// Typed without a backslash. A spelling comes before any that it begins with.
constexpr Symbol typed_binary[] = {{"+", "+"}, {"-", "−"}, {"*", "·"}};
constexpr Symbol typed_relations[] = {
    {"<=", "≤"}, {">=", "≥"}, {"->", "→"}, {"=", "="}, {"<", "<"}, {">", ">"}, {":", ":"}};

constexpr Space spaces[] = {
    {",", 0.17F}, {":", 0.22F}, {";", 0.28F}, {" ", 0.28F}, {"quad", 1}, {"qquad", 2},
    // These only adjust what is laid out well enough without them.
    {"!", 0}, {"displaystyle", 0}, {"textstyle", 0}, {"limits", 0}, {"big", 0}, {"Big", 0}, {"bigl", 0}, {"bigr", 0},
    {"Bigl", 0}, {"Bigr", 0}};
// clang-format on

}  // namespace fieldscope::latex
