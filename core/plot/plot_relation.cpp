#include "core/plot/plot_relation.h"

#include "core/plot/lower.h"

namespace fieldscope {
namespace {

// Dragging a slider starts anew at every frame, so tables that were never waited for would never be seen.
constexpr std::chrono::milliseconds longest_wait{150};

TableRequest request_for(std::vector<Decimal> parameters, const PlotFrame& frame, Size size) {
  const auto over_picture = [&](const PlotAxis<double>& axis) {
    return axis.over(0, 0, size.width / 2.0 + PlotTile::side, size.height / 2.0 + PlotTile::side);
  };
  return {std::move(parameters), over_picture(frame.x), over_picture(frame.y), std::exp2(frame.least_log2_step)};
}

std::vector<Enclosure<double>> uniforms_for(const PlotTape& tape, const Graph& graph,
                                            std::span<const Decimal> parameters) {
  std::vector<Decimal> values;
  for (const std::string& name : tape.uniform_graph.parameters())
    values.push_back(parameters[std::ranges::find(graph.parameters(), name) - graph.parameters().begin()]);
  return plot_uniforms(tape, values);
}

}  // namespace

std::shared_ptr<const PlotRelation::Forms> PlotRelation::forms_of(const Formula& formula) {
  const auto forms = std::make_shared<Forms>();
  Graph graph = formula.graph;
  forms->plain = make_plot_tape(graph, lower_relation(graph, formula.root));
  forms->graph = formula.graph;
  forms->root = formula.root;
  if (!forms->plain.has_loops()) return forms;
  forms->tabled = with_tables(formula.graph, formula.root);
  if (auto& tabled = forms->tabled)
    forms->with_tables = make_plot_tape(tabled->graph, lower_relation(tabled->graph, tabled->root));
  return forms;
}

void PlotRelation::start(const Formula* formula, std::span<const Decimal> parameters, const PlotFrame& frame,
                         Size size) {
  const std::shared_ptr<const Forms> forms = formula != nullptr ? forms_of(*formula) : forms_;
  if (formula != nullptr || !std::ranges::equal(parameters, parameters_)) {
    most_repeats(forms->graph, {&forms->root, 1}, parameters);
    std::vector<Enclosure<double>> uniforms = uniforms_for(forms->plain, forms->graph, parameters);
    if (forms->tabled) tabled_uniforms_ = uniforms_for(forms->with_tables, forms->graph, parameters);
    plain_uniforms_ = std::move(uniforms);
    parameters_.assign(parameters.begin(), parameters.end());
    if (formula != nullptr) loaded_ = nullptr;
    forms_ = forms;
    if (!forms->tabled) use(forms->plain, plain_uniforms_);
  }
  const bool was_slow = cancel();
  if (!forms->tabled) return;
  progress_ = std::make_shared<std::atomic<double>>();
  tables_.start([forms, request = request_for(parameters_, frame, size), progress = progress_](
                    const std::stop_token& stop) { return tabulate(*forms->tabled, request, *progress, stop); });
  if (!was_slow) tables_.wait_for(longest_wait);
}

bool PlotRelation::cancel() {
  const bool was_running = tables_.is_running();
  tables_.cancel();
  return was_running;
}

bool PlotRelation::is_ready() {
  if (const auto tables = tables_.take()) {
    tables->empty() ? use(forms_->plain, plain_uniforms_) : use(forms_->with_tables, tabled_uniforms_);
    tape_.set_tables(*tables);
  }
  return !tables_.is_running();
}

void PlotRelation::use(const PlotTape& tape, std::vector<Enclosure<double>> uniforms) {
  if (std::exchange(loaded_, &tape) != &tape) tape_.load(tape);
  tape_.set_uniforms(std::move(uniforms));
}

}  // namespace fieldscope
