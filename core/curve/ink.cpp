#include "core/curve/ink.h"

#include "core/curve/kernels.h"
#include "core/overlay/kernels.h"

namespace fieldscope {
namespace {

// What a core, or a slow card's multiprocessor, surely covers in a millisecond.
constexpr double covered_pixels_a_ms = 1e5;

// Buffers only grow, and by leaps, because freeing one waits for the device. Returns whether it did.
template <class T>
bool make_room(Buffer<T>& buffer, size_t count) {
  if (count <= buffer.size()) return false;
  buffer.resize(count + std::min(count / 2, size_t{1} << 20));
  return true;
}

template <class T>
void send(Backend& backend, Buffer<T>& buffer, const std::vector<T>& values) {
  make_room(buffer, values.size());
  if (!values.empty()) backend.upload(buffer.data(), values.data(), values.size() * sizeof(T));
}

}  // namespace

Ink::Ink(Backend& backend)
    : backend_(backend),
      shown_{Buffer<Rgba>(backend)},
      next_{Buffer<Rgba>(backend)},
      coverage_(backend),
      points_(backend),
      stamps_(backend),
      atlas_(backend) {}

void Ink::start(InkPlan plan) {
  tasks_ = std::move(plan.tasks);
  next_task_ = 0;
  if (tasks_.empty()) {
    shown_.box = {};
    return;
  }
  next_.box = plan.box;
  const size_t pixels = Size{plan.box.width, plan.box.height}.pixels();
  make_room(next_.pixels, pixels);
  if (!plan.points.empty() && make_room(coverage_, pixels)) coverage_.fill_bytes(0);
  send(backend_, points_, plan.points);
  send(backend_, stamps_, plan.stamps);
  send(backend_, atlas_, plan.atlas);
  backend_.fill(next_.pixels.data(), 0, pixels * sizeof(Rgba));
}

void Ink::advance(double budget_ms) {
  constexpr int most_launches = 64;
  const auto covers = [&](const InkPlan::Task& task) { return task.kind == InkPlan::Task::Kind::cover; };
  double left = budget_ms * covered_pixels_a_ms * backend_.info().processors;
  for (int launches = 0; launches < most_launches && left > 0 && !is_finished(); ++launches) {
    InkPlan::Task task = tasks_[next_task_++];
    while (task.cost < left && covers(task) && covers(tasks_[next_task_])) {
      task.count += tasks_[next_task_].count;
      task.cost += tasks_[next_task_++].cost;
    }
    left -= task.cost;
    launch(task);
    if (is_finished()) std::swap(shown_, next_);
  }
}

void Ink::launch(const InkPlan::Task& task) {
  constexpr int cost_of_a_lane = 8, lanes_of_a_stamp = 1024;
  const Box& box = next_.box;
  const int count = int(task.count), lanes = backend_.info().is_cpu() ? 1 : PixelBand<CoverSegments>::block_width;
  switch (task.kind) {
    case InkPlan::Task::Kind::cover:
      return for_each_pixel(backend_, lanes, count,
                            CoverSegments{points_.data() + task.first, coverage_.data(), box.x, box.y, box.width,
                                          box.height, task.half_width, lanes},
                            cost_of_a_lane);
    case InkPlan::Task::Kind::lay:
      return for_each_pixel(
          backend_, task.box.width, task.box.height,
          InkCoverage{next_.canvas(), coverage_.data(), task.box.x - box.x, task.box.y - box.y, task.colour});
    case InkPlan::Task::Kind::stamp:
      return for_each_pixel(
          backend_, lanes_of_a_stamp, count,
          PaintStamps{next_.canvas(), stamps_.data() + task.first, atlas_.data(), count, lanes_of_a_stamp});
  }
}

void Ink::paint(Canvas canvas, const std::optional<PixelMap>& to_plan) const {
  const Box& box = shown_.box;
  if (box.width == 0) return;
  const Box visited = to_plan ? Box{0, 0, canvas.width, canvas.height} : box;
  const auto [linear, shift] = to_plan.value_or(PixelMap{glm::dmat2(1), {0, 0}});
  for_each_pixel(backend_, visited.width, visited.height,
                 PaintInk{canvas, shown_.canvas(), visited.x, visited.y, float(linear[0].x), float(linear[1].x),
                          float(linear[0].y), float(linear[1].y), float(shift.x - box.x), float(shift.y - box.y)});
}

}  // namespace fieldscope
