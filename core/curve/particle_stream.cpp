#include "core/curve/particle_stream.h"

#include "core/curve/kernels.h"

namespace fieldscope {

ParticleStream::ParticleStream(Backend& backend)
    : backend_(backend), particles_(backend), velocities_(backend), trails_(backend) {}

void ParticleStream::set(const VelocityGrid& grid, u32 count, Size whole, Box part, bool carries_on) {
  if (grid.velocities.empty()) count = 0;
  if (!carries_on || count != count_ || whole != whole_ || part != part_) {
    frames_ = 0;
    particles_.resize(count);
    trails_.resize(count > 0 ? Size{part.width, part.height}.pixels() : 0);
    trails_.fill_bytes(0);
  }
  velocities_.assign(grid.velocities);
  count_ = count;
  columns_ = grid.columns;
  rows_ = grid.rows;
  spacing_ = grid.spacing;
  whole_ = whole;
  part_ = part;
}

void ParticleStream::move(float step) {
  constexpr int cost_of_a_particle = 64;
  for_each_pixel(backend_, part_.width, part_.height, FadeTrails{trails_.data(), part_.width});
  for_each_pixel(backend_, MoveParticles::row_length, divide_up(int(count_), MoveParticles::row_length),
                 MoveParticles{.particles = particles_.data(),
                               .count = count_,
                               .frame = frames_++,
                               .velocities = velocities_.data(),
                               .columns = columns_,
                               .rows = rows_,
                               .cells_a_pixel = float(1 / spacing_),
                               .whole_width = float(whole_.width),
                               .whole_height = float(whole_.height),
                               .step = step,
                               .trails = trails_.data(),
                               .left = part_.x,
                               .top = part_.y,
                               .width = part_.width,
                               .height = part_.height},
                 cost_of_a_particle);
}

void ParticleStream::paint(Canvas canvas, Rgba colour) const {
  if (is_empty() || canvas.width != part_.width || canvas.height != part_.height) return;
  // Where many trails overlap, it is their differences that show the flow.
  const double lone = particle_weight / 2.0;
  const double area = (whole_.width + 2.0 * MoveParticles::margin) * (whole_.height + 2.0 * MoveParticles::margin);
  const double mean = double(count_) * particle_weight * trail_frames / area;
  const double spread = std::sqrt(mean * lone);
  for_each_pixel(backend_, canvas.width, canvas.height,
                 PaintTrails{canvas, trails_.data(), colour, float(std::max(mean - 1.5 * spread, 0.0)),
                             float(lone + 2.5 * spread)});
}

}  // namespace fieldscope
