// Particles that drift through a grid of velocities, and the fading trails that they leave.
#pragma once

#include "core/curve/pixel/strokes.h"

namespace fieldscope {

constexpr u32 particle_weight = 256;  // What one leaves in a frame.
constexpr u32 trail_frames = 16;      // A trail loses one part in so many each frame.

FS_INLINE u32 scrambled(u32 bits) {
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15)) * 2654435761U + 1;
  return bits ^ (bits >> 16);
}

struct MoveParticles {
  static constexpr int row_length = 1024;
  static constexpr u32 life_frames = 64;
  static constexpr float top_speed = 2;  // In pixels a frame. Faster, and trails would be dotted.
  // They also live so far outside the picture, or it would be bare where the flow enters.
  static constexpr float margin = 100;

  StrokePoint* particles;  // In the whole picture's pixels.
  u32 count, frame;
  const StrokePoint* velocities;  // In pixels a frame, at the corners of square cells that cover the picture.
  int columns, rows;              // Of corners.
  float cells_a_pixel, whole_width, whole_height;
  float step;  // In frames.
  u32* trails;
  int left, top, width, height;  // Of the trails, in the whole picture.

  FS_INLINE static bool is_alive(StrokePoint at) { return !isnan(at.x + at.y); }

  // Outside the picture, it is that at the nearest edge.
  FS_INLINE StrokePoint velocity_at(StrokePoint at) const {
    if (!is_alive(at)) return at;
    const float u = clamped(at.x, 0.0F, whole_width) * cells_a_pixel,
                v = clamped(at.y, 0.0F, whole_height) * cells_a_pixel;
    const int column = lesser(int(u), columns - 2), row = lesser(int(v), rows - 2);
    const auto between = [](StrokePoint a, StrokePoint b, float share) {
      return StrokePoint{a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
    };
    const StrokePoint* corner = velocities + u64(row) * columns + column;
    return between(between(corner[0], corner[1], u - float(column)),
                   between(corner[columns], corner[columns + 1], u - float(column)), v - float(row));
  }

  FS_INLINE void operator()(int column, int row) const {
    const u32 index = u32(row) * row_length + u32(column);
    if (index >= count) return;
    const u32 own = scrambled(index);
    StrokePoint at = frame == 0 ? StrokePoint{} : particles[index];
    if (frame == 0 || (frame + own) % life_frames == 0) {
      const u32 across = scrambled(own + frame), down = scrambled(across ^ index);
      at = {float(across >> 8) * 0x1p-24F * (whole_width + 2 * margin) - margin,
            float(down >> 8) * 0x1p-24F * (whole_height + 2 * margin) - margin};
    }
    // The midpoint method, since Euler's would turn every centre into a spiral.
    const StrokePoint first = velocity_at(at);
    const StrokePoint second = velocity_at({at.x + first.x * step / 2, at.y + first.y * step / 2});
    at = {at.x + second.x * step, at.y + second.y * step};
    particles[index] = at;
    if (is_alive(at)) leave_trail(at.x - 0.5F, at.y - 0.5F);
  }

  FS_INLINE void leave_trail(float x, float y) const {
    const float column = floorf(x), row = floorf(y);
    for (int corner = 0; corner < 4; ++corner) {
      const int u = int(column) + corner % 2 - left, v = int(row) + corner / 2 - top;
      if (u32(u) >= u32(width) || u32(v) >= u32(height)) continue;
      const float share =
          (corner % 2 == 0 ? 1 - (x - column) : x - column) * (corner / 2 == 0 ? 1 - (y - row) : y - row);
      add_atomically(trails[u64(v) * width + u], u32(rintf(share * float(particle_weight))));
    }
  }
};

struct FadeTrails {
  u32* trails;
  int width;

  FS_INLINE void operator()(int x, int y) const {
    u32& trail = trails[u64(y) * width + x];
    trail -= (trail + trail_frames - 1) / trail_frames;
  }
};

struct PaintTrails {
  Canvas canvas;
  const u32* trails;
  Rgba colour;
  float faintest, range;  // Of the trails that show.

  FS_INLINE void operator()(int x, int y) const {
    constexpr float strongest = 0.75F;  // Solutions must stand out.
    const float level = (float(trails[u64(y) * canvas.width + x]) - faintest) / range;
    if (level <= 0) return;
    Rgba& pixel = canvas.at(x, y);
    const float opacity = strongest * level / sqrtf(1 + level * level) * float(colour.a) * (1.0F / 255);
    pixel = composite(faded({colour.r, colour.g, colour.b, 255}, opacity), pixel);
  }
};

}  // namespace fieldscope
