#include "core/plot/tables/tabulate.h"

#include <cmath>

#include "core/base/best_instructions.h"
#include "core/base/parallel.h"
#include "core/plot/tables/antiderivative.h"

namespace fieldscope {
namespace {

// Each is one thread's work. Their number is fixed, so that the table is the same on any machine.
constexpr int stretches = 48;
constexpr size_t most_pieces = size_t{1} << 21, most_pieces_of_integral = size_t{1} << 18;
constexpr size_t most_constants = size_t{1} << 23;
// A table may be wrong by this share of a pixel, and of its own size, unless rounding leaves no choice.
constexpr double share_of_pixel = 1.0 / 256, share_of_size = 4e-6, share_lost_to_rounding = 2e-11;

struct Ball {
  double middle, radius;
};

Ball ball_of(const Enclosure<double>& value, bool is_truth = false) {
  if (is_truth)
    return {value.has(Truth::everywhere) ? 1.0 : 0.0,
            value.has(Truth::everywhere | Truth::nowhere) ? 0 : infinity<double>()};
  const Enclosure<double> plain = flat(value.range);
  return {plain.mid, value.has(Doubt::all) ? infinity<double>() : plain.slack};
}

// Starting a thread costs as much as a little work.
template <class Work>
void for_each_stretch(int count, bool is_large, const Work& work) {
  share_out(count, is_large ? count : 1, [&] { return std::cref(work); });
}

class Tabulator {
 public:
  Tabulator(const Graph& graph, const TabledLoop& loop, const TableRequest& request, std::stop_token stop)
      : graph_(graph), loop_(loop), request_(request), stop_(std::move(stop)) {}

  template <class Report>
  std::optional<TableData> make(const Report& report_stretch) {
    if (!find_domain() || !find_constants()) return std::nullopt;
    std::vector<double> edges{base_.middle};
    for (int at = 0; at <= stretches; ++at) edges.push_back(std::lerp(domain_.lo, domain_.hi, double(at) / stretches));
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    std::vector<TableData> parts(edges.size() - 1);
    for_each_stretch(static_cast<int>(parts.size()), is_integral() || terms_ * loop_.body.instructions.size() > 64,
                     [&](int at) {
                       with_best_instructions([&] { march({edges[at], edges[at + 1]}, parts[at]); });
                       report_stretch(1.0 / static_cast<double>(parts.size()));
                     });
    if (is_over()) return std::nullopt;
    TableData table;
    table.knots.reserve(pieces_ + 1);
    table.pieces.reserve(pieces_);
    for (const TableData& part : parts) {
      table.knots.insert(table.knots.end(), part.knots.begin(), part.knots.end());
      table.pieces.insert(table.pieces.end(), part.pieces.begin(), part.pieces.end());
    }
    table.knots.push_back({domain_.hi, 0});
    if (is_integral() && !integrate(table)) return std::nullopt;
    table.finish();
    return std::ranges::all_of(table.strays, [](double stray) { return std::isfinite(stray); })
               ? std::optional(std::move(table))
               : std::nullopt;
  }

 private:
  struct Attempt {
    Series series;
    double tolerance = 0;
  };

  bool is_integral() const { return loop_.op == Op::integral; }
  bool is_over() const { return has_failed_ || stop_.stop_requested(); }

  bool find_domain() {
    Encloser::Memory memory = loop_.ends.prepare(graph_, request_.parameters);
    std::array<Enclosure<double>, 3> ends{};
    loop_.ends(memory, {request_.x, request_.y}, ends);
    // The table then starts from the edge of the picture, with the integral up to there.
    const bool has_tail = loop_.fixed_bound >= 0 && std::isinf(ends.at(loop_.fixed_bound).slack);
    if (has_tail) {
      const Interval<double> varying = ends.at(1 - loop_.fixed_bound).range;
      Enclosure<double>& fixed = ends.at(loop_.fixed_bound);
      fixed = exactly(fixed.range.lo > 0 ? varying.hi : varying.lo);
      Encloser::Memory tail_memory = loop_.tail.prepare(graph_, request_.parameters);
      Enclosure<double> tail{};
      loop_.tail(tail_memory, {fixed}, {&tail, 1});
      tail_ = ball_of(tail);
      // Else the tail would cancel against the table, and take all the digits with it.
      if (!(tail_.radius <= request_.pixel * share_of_pixel)) return false;
    }
    domain_ = is_integral() ? hull(ends[0].range, ends[1].range) : ends[2].range;
    // A box's own enclosure of the argument may reach a little past that of the whole picture.
    const double margin = domain_.width() / 512 + rounding_error(domain_.magnitude(), 4096);
    domain_ = {domain_.lo - margin, domain_.hi + margin};
    base_ = loop_.fixed_bound < 0 ? Ball{domain_.middle(), 0} : ball_of(ends.at(loop_.fixed_bound));
    allowed_ = request_.pixel * share_of_pixel / (is_integral() ? domain_.width() : 1);
    if (!std::isfinite(domain_.width() + base_.radius)) return false;
    if (is_integral()) return true;
    Sides none{};
    const Enclosure<double> first = rounded(ends[0], none), last = rounded(ends[1], none);
    first_ = first.mid;
    const double count = std::max(last.mid - first.mid + 1, 0.0);
    if (ball_of(first).radius + ball_of(last).radius != 0 || count > most_terms_in_loop) return false;
    terms_ = static_cast<size_t>(count);
    return true;
  }

  bool find_constants() {
    const size_t count = loop_.constant_is_truth.size();
    if (terms_ * count > most_constants) return false;
    constants_.resize(terms_ * count);
    const Encloser::Memory prepared = loop_.constants.prepare(graph_, request_.parameters);
    for_each_stretch(stretches, loop_.constants.has_loops() || constants_.size() > 8192, [&](int stretch) {
      Encloser::Memory memory = prepared;
      std::vector<Enclosure<double>> values(count);
      for (size_t term = stretch; term < terms_ && !is_over(); term += stretches) {
        loop_.constants(memory, {exactly(first_ + static_cast<double>(term))}, values);
        for (size_t at = 0; at < count; ++at)
          constants_[term * count + at] = ball_of(values[at], loop_.constant_is_truth[at]);
      }
    });
    if (is_integral()) integrand_memory_ = loop_.integrand.prepare(graph_, request_.parameters);
    return !is_over();
  }

  // A sum with detail far inside a pixel, such as Weierstrass's, may leave its finest terms as mere bounds.
  double leeway(Interval<double> span) const {
    const double fineness = domain_.width() / 4096 / span.width();
    return is_integral() || fineness < 1 ? 1 : std::min(fineness * fineness, 0.5 / share_of_pixel);
  }

  Attempt expand(Interval<double> span, std::vector<Series>& slots) const {
    const size_t count = loop_.constant_is_truth.size();
    Attempt made;
    made.series.set_line(loop_.op == Op::product ? 1 : 0, 0, 0);
    const double allowed = allowed_ * leeway(span), share_allowed = share_of_size * leeway(span) * leeway(span);
    double size = 0;
    slots[0].set_line(span.middle(), span.width() / 2, rounding_error(span.magnitude(), 2));
    // The last terms are likeliest to need a shorter span, and the loop ends once that is plain.
    for (size_t term = terms_; term-- > 0 && std::isfinite(made.series.error);) {
      for (size_t at = 0; at < count; ++at)
        slots[1 + at].set_line(constants_[term * count + at].middle, 0, constants_[term * count + at].radius);
      run_series(loop_.body.instructions, slots.data());
      const Series& value = slots[loop_.body.results.front()];
      loop_.op == Op::product ? made.series.multiply(value) : made.series.add(value);
      size += std::abs(value.coefficients[0]) + std::abs(value.coefficients[1]) / 8;
      if (term % 16 == 0 && made.series.error > 16 * (allowed + share_lost_to_rounding * size) && loop_.op == Op::sum)
        made.series.error = infinity<double>();
    }
    if (loop_.op == Op::product) size = std::abs(made.series.coefficients[0]) + std::abs(made.series.coefficients[1]);
    // Beside a pole, the rounding of the argument costs more.
    const double lost = share_lost_to_rounding + rounding_error(span.magnitude(), 64) / span.width();
    made.tolerance = std::max(std::min(allowed, share_allowed * size), lost * size) + 1e-290;
    return made;
  }

  Enclosure<double> integrand_over(Interval<double> span, Encloser::Memory& memory) const {
    Enclosure<double> value{};
    loop_.integrand(memory, {flat(span)}, {&value, 1});
    return value;
  }

  // An integral can cross a corner, a jump or a hole in a step so short that the integrand's bounds are enough.
  std::optional<Series> without_series(Interval<double> span, bool is_shortest, Encloser::Memory& memory) const {
    const Enclosure<double> value = integrand_over(span, memory);
    if (!is_shortest && !value.has(Doubt::nowhere)) return std::nullopt;
    const Ball ball = ball_of(flat(value.range));
    Series made;
    made.set_line(ball.middle, 0, value.has(Doubt::nowhere) ? not_a_number<double>() : ball.radius);
    return made;
  }

  void march(Interval<double> stretch, TableData& table) {
    std::vector<Series> slots(loop_.body.slot_count);
    Encloser::Memory memory = integrand_memory_;
    for (double at = stretch.lo, step = stretch.width(); at < stretch.hi && !is_over();) {
      const double shortest = domain_.width() * (is_integral() ? 1e-14 : 1e-8) + rounding_error(at, 256);
      const double rest = stretch.hi - at, steps = std::ceil(rest / std::max(step, shortest / 2));
      const Interval<double> span{at, steps <= 1 ? stretch.hi : at + rest / steps};
      auto [series, tolerance] = expand(span, slots);
      const double room = std::isfinite(series.size) ? tolerance / series.error : 0;
      const double factor = 0.96 * std::pow(room, 1.0 / Series::most_terms);
      step = span.width() * (room > 1e3 ? 2 : room >= 1 ? factor : room > 0 ? std::clamp(factor, 0.25, 0.85) : 0.6);
      if (!(room >= 1)) {
        const bool is_shortest = span.width() <= shortest;
        if (is_shortest && !is_integral()) has_failed_ = true;
        const std::optional<Series> bounds = is_integral() ? without_series(span, is_shortest, memory) : std::nullopt;
        if (!bounds) continue;
        series = *bounds;
        tolerance = 0;
        step = 2 * span.width();
      }
      const size_t before = table.pieces.size();
      // What is allowed for rounding is seldom all used, and the pieces must not spend it.
      table.append(series, span, std::min(tolerance, std::max(allowed_ * leeway(span), series.error)));
      pieces_ += table.pieces.size() - before;
      if (pieces_ > (is_integral() ? most_pieces_of_integral : most_pieces)) has_failed_ = true;
      at = span.hi;
    }
  }

  bool integrate(TableData& table) const {
    Encloser::Memory memory = integrand_memory_;
    const auto integrand = [&](double place) {
      const Enclosure<double> value = integrand_over({place, place}, memory);
      return value.has(Doubt::nowhere) ? 0 : value.mid;
    };
    integrate_table(table, base_.middle, base_.radius, integrand);
    for (TablePiece& piece : table.pieces) {
      piece.coefficients[0] += tail_.middle;
      piece.error += tail_.radius;
    }
    // With two bounds that vary, each stretch between poles would need a table of its own.
    const bool is_whole = std::isinf(table.ends.domain.lo) && std::isinf(table.ends.domain.hi);
    return !table.pieces.empty() && (is_whole || loop_.fixed_bound >= 0);
  }

  const Graph& graph_;
  const TabledLoop& loop_;
  const TableRequest& request_;
  std::stop_token stop_;
  Interval<double> domain_{};
  Ball base_{}, tail_{};
  double allowed_ = 0, first_ = 0;
  size_t terms_ = 1;
  std::vector<Ball> constants_;  // Term by term.
  Encloser::Memory integrand_memory_;
  std::atomic<size_t> pieces_ = 0;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace

std::vector<TableData> tabulate(const TabledRelation& relation, const TableRequest& request,
                                std::atomic<double>& progress, const std::stop_token& stop) {
  std::vector<TableData> tables;
  const auto report = [&](double share) { progress += share / static_cast<double>(relation.loops.size()); };
  for (const TabledLoop& loop : relation.loops) {
    std::optional<TableData> table = Tabulator(relation.graph, loop, request, stop).make(report);
    if (!table) return {};
    tables.push_back(std::move(*table));
  }
  return tables;
}

}  // namespace fieldscope
