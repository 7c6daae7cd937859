#include "core/plot/loaded_tape.h"

#include <algorithm>
#include <bit>

namespace fieldscope {
namespace {

// A formula that keeps very many values at once gets fewer lanes rather than more memory.
constexpr size_t far_slot_bytes = size_t{128} << 20;
// A shorter tape takes well under a millisecond, and needs no memory to pause in.
constexpr size_t shortest_tape_that_pauses = 100;
// Enough for most formulas, so that typing one does not allocate.
constexpr size_t reserved_elements = 1024;
// A warp ends a search several times sooner than a lane does, but has only one under way.
constexpr u32 most_pixels_a_warp = 16;

template <class T>
void upload(Buffer<T>& buffer, std::vector<T> values) {
  values.resize(std::max(values.size(), reserved_elements));
  buffer.assign(values);
}

}  // namespace

LoadedTape::LoadedTape(Backend& backend)
    : backend_(&backend),
      instructions_(backend),
      term_starts_(backend),
      float_uniforms_(backend),
      double_uniforms_(backend),
      far_slots_(backend),
      pauses_(backend),
      traces_(backend),
      tables_(backend),
      table_data_(backend),
      paused_(backend, resident_lanes()) {
  paused_.fill_bytes(0);
}

void LoadedTape::load(PlotTape tape) {
  tape_ = std::move(tape);
  compiled_floats_ = compiled_doubles_ = {};
  upload(instructions_, tape_.instructions);
  upload(term_starts_, tape_.term_starts);
  far_slots_per_lane_ = std::max(tape_.slot_count - PlotProgram<double>::near_slots, 0);
  const size_t affordable = far_slot_bytes / sizeof(Enclosure<double>) / std::max(far_slots_per_lane_, 1U);
  lanes_ = static_cast<u32>(std::clamp<size_t>(affordable, 1, resident_lanes()));
  const bool is_traced = tape_.terms() > 0 && tape_.slot_count <= int{PlotTrace::most_slots};
  traces_.resize(is_traced ? size_t{lanes_} * PlotTrace::capacity : 0);
  far_slots_.resize(size_t{lanes_} * far_slots_per_lane_);
  pauses_.resize(tape_.instructions.size() < shortest_tape_that_pauses && !tape_.has_loops() ? 0 : lanes_);
}

void LoadedTape::set_uniforms(std::vector<Enclosure<double>> doubles) {
  std::vector<Enclosure<float>> floats;
  floats.reserve(doubles.size());
  for (const Enclosure<double>& uniform : doubles) floats.push_back(flat(to_floats(uniform.range), uniform.flags));
  float_memo_.clear();
  double_memo_.clear();
  upload(float_uniforms_, std::move(floats));
  upload(double_uniforms_, std::move(doubles));
}

void LoadedTape::set_tables(std::span<const TableData> tables) {
  size_t bytes = 0;
  for (const TableData& table : tables)
    bytes += std::span(table.knots).size_bytes() + std::span(table.pieces).size_bytes() +
             std::span(table.strays).size_bytes();
  table_data_.resize(std::bit_ceil(bytes));  // So that a moving slider seldom allocates.
  std::byte* next = table_data_.data();
  const auto placed = [&]<class T>(const std::vector<T>& values) {
    backend_->upload(next, values.data(), values.size() * sizeof(T));
    return reinterpret_cast<const T*>(std::exchange(next, next + values.size() * sizeof(T)));
  };
  std::vector<FunctionTable> views;
  for (const TableData& table : tables)
    views.push_back({placed(table.knots), placed(table.pieces), placed(table.strays),
                     static_cast<int>(table.pieces.size()), table.ends});
  tables_.assign(views);
}

u32 LoadedTape::resident_lanes() const {
  constexpr int a_multiprocessor = PlotLaunch<float>::blocks_per_multiprocessor * PlotLaunch<float>::block_threads;
  return backend_->info().processors * (backend_->info().is_cpu() ? 1 : a_multiprocessor);
}

template <class Real>
Kernel LoadedTape::best_kernel() {
  constexpr bool in_doubles = sizeof(Real) == sizeof(double);
  constexpr size_t longest_compiled_tape = 300;  // NVRTC takes seconds over longer ones.
  Kernel interpreter = kernel_for<PlotLaunch<Real>>();
  if (backend_->info().is_cpu() || tape_.terms() > 0 || tape_.has_loops() ||
      tape_.instructions.size() > longest_compiled_tape)
    return interpreter;
  auto& [linked, inlined] = in_doubles ? compiled_doubles_ : compiled_floats_;
  if (!linked.code) {
    const KernelShell shell{in_doubles ? "plot_doubles" : "plot_floats", PlotLaunch<Real>::registers};
    linked = backend_->compile(relation_source(tape_, in_doubles, Linkage::linked), shell);
  }
  if (!linked.is_ready()) return interpreter;
  // Only a plot that is still being drawn by now is worth the longer compilation.
  if (!inlined.code) inlined = backend_->compile(relation_source(tape_, in_doubles, Linkage::inlined));
  return inlined.is_ready() ? inlined : linked;
}

template <class Real>
void LoadedTape::run(PlotPass<Real>& pass, const Buffer<Enclosure<Real>>& uniforms, ColumnMemo<Real>& memo) {
  pass.program = {.instructions = instructions_.data(),
                  .term_starts = term_starts_.data(),
                  .uniforms = uniforms.data(),
                  .tables = tables_.data(),
                  .far_slots = reinterpret_cast<Enclosure<Real>*>(far_slots_.data()),
                  .pauses = reinterpret_cast<PausedEvaluation<Real>*>(pauses_.data()),
                  .length = static_cast<u32>(tape_.instructions.size()),
                  .terms = tape_.terms(),
                  .far_slots_per_lane = far_slots_per_lane_,
                  .remembered = tape_.remembered};
  // In a turned view no two boxes have the same x.
  const PlotAxis<Real>& axis = tape_.remembered.coordinate == 0 ? pass.x : pass.y;
  const bool repeats = axis.per_row.is_exactly(0) || axis.per_column.is_exactly(0);
  if (backend_->info().is_cpu() && tape_.remembered.exists() && repeats) pass.program.memo = &memo;
  const u32 warps = backend_->info().is_cpu() ? 0 : lanes_ / PlotTeam::warp_size;
  // A warp's lanes look at the clock together, and so must all run the same number of instructions.
  pass.in_warps = pass.stage == PlotStage::search && !tape_.has_loops() && pass.count <= warps * most_pixels_a_warp;
  pass.lanes = pass.in_warps    ? std::min(warps, pass.count) * PlotTeam::warp_size
               : pass.count > 0 ? std::min(lanes_, pass.count)
                                : lanes_;
  pass.traces = traces_.data();
  pass.paused = paused_.data();
  // Lanes that run different terms take turns within a warp, so they are spread over as many warps as there are.
  const u32 threads = tape_.terms() > 0 && !pass.in_warps ? lesser(32 * pass.lanes, resident_lanes()) : pass.lanes;
  constexpr u32 block_threads = PlotLaunch<Real>::block_threads;
  backend_->launch(best_kernel<Real>(), {divide_up(threads, block_threads), block_threads}, PlotLaunch<Real>{pass});
}

template void LoadedTape::run(PlotPass<float>&, const Buffer<Enclosure<float>>&, ColumnMemo<float>&);
template void LoadedTape::run(PlotPass<double>&, const Buffer<Enclosure<double>>&, ColumnMemo<double>&);

}  // namespace fieldscope
