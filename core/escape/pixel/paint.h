// Paints an escape-time field, showing the best stand-in wherever it is not finished.
#pragma once

#include "core/escape/pixel/shading.h"
#include "core/escape/pixel/slice.h"

namespace fieldscope {

// Points `step` pixels apart each way, of which the first is `first` pixels from the picture's edges.
struct Lattice {
  int step;
  float first;

  // In points from the first.
  FS_INLINE float index_at(float place) const { return (place - first) * (1 / float(step)); }
  FS_INLINE int nearest(float place, int count) const { return lesser(int(floorf(index_at(place) + 0.5F)), count - 1); }
  FS_INLINE int pixel_of(int index, int pixels) const { return lesser(int(first) + index * step, pixels - 1); }
};

// The colours at a lattice's points. Those that are not known yet have an alpha of 0, and no others have.
struct LatticeColours {
  Canvas colours;
  Lattice lattice;

  // Blends the known ones of the four round a place. Its alpha is 0 if there are none.
  FS_INLINE Rgba at(float x, float y) const {
    const float across = clamped(lattice.index_at(x), 0.0F, float(colours.width - 1));
    const float down = clamped(lattice.index_at(y), 0.0F, float(colours.height - 1));
    const int left = int(across), top = int(down);
    float red = 0, green = 0, blue = 0, total = 0, known = 0;
    FS_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int column = left + corner % 2, row = top + corner / 2;
      const Rgba colour = colours.at(lesser(column, colours.width - 1), lesser(row, colours.height - 1));
      const float nearness = (1 - fabsf(across - float(column))) * (1 - fabsf(down - float(row)));
      const float weight = nearness * float(colour.a);
      known += colour.a > 0 ? nearness : 0;
      red += weight * float(colour.r);
      green += weight * float(colour.g);
      blue += weight * float(colour.b);
      total += weight;
    }
    if (total == 0) return {0, 0, 0, 0};
    const float scale = 1 / total;
    return {u8(fmaf(red, scale, 0.25F)), u8(fmaf(green, scale, 0.25F)), u8(fmaf(blue, scale, 0.25F)),
            u8(total / known + 0.5F)};  // NOLINT(bugprone-incorrect-roundings): it is positive.
  }
};

// What stands in for unfinished pixels: a rough picture of this view, or the last picture moved and scaled.
struct Preview {
  SampleImage rough, earlier;
  Lattice rough_lattice;
  float earlier_spacing;
  float xx, xy, x0, yx, yy, y0;  // From this picture's pixels to the earlier one's.
  bool earlier_is_sharper;

  struct Place {
    float x, y;
    bool is_earlier;
  };

  FS_INLINE SampleSite rough_site(float x, float y) const {
    return {rough, rough_lattice.nearest(x, rough.width), rough_lattice.nearest(y, rough.height),
            float(rough_lattice.step)};
  }

  FS_INLINE Place place_of(int column, int row) const {
    const float x = float(column) + 0.5F;
    const float y = float(row) + 0.5F;
    const float earlier_x = xx * x + xy * y + x0;
    const float earlier_y = yx * x + yy * y + y0;
    const bool covered = earlier_x >= 0 && earlier_y >= 0 && earlier_x < earlier.width && earlier_y < earlier.height;
    if (covered && (earlier_is_sharper || rough_site(x, y).sample().fate == Fate::pending))
      return {earlier_x, earlier_y, true};
    return {x, y, false};
  }

  FS_INLINE SampleSite site_at(Place place) const {
    return place.is_earlier ? SampleSite{earlier, int(place.x), int(place.y), earlier_spacing}
                            : rough_site(place.x, place.y);
  }
};

// Samples and their notes, to be written.
struct SampleCopies {
  EscapeSample* samples;
  float* notes;
  int width, note_columns;

  FS_INLINE EscapeSample& at(int x, int y) const { return samples[u64(y) * width + x]; }

  FS_INLINE void take(int x, int y, const SampleSite& from) const {
    at(x, y) = from.sample();
    for (int column = 0; column < note_columns; ++column) {
      notes[(u64(y) * width + x) * note_columns + column] =
          from.image.notes != nullptr ? from.image.notes_at(from.x, from.y)[column] : not_a_number<float>();
    }
  }
};

// Makes an unfinished picture whole, so that it can be the next one's preview.
struct FillFromPreview {
  SampleCopies centers;
  Preview preview;

  FS_INLINE void operator()(int x, int y) const {
    if (centers.at(x, y).fate == Fate::pending) centers.take(x, y, preview.site_at(preview.place_of(x, y)));
  }
};

// Makes a rough picture of every so many centres. One that is late takes after a point of a wider lattice.
struct GatherCenters {
  SampleImage centers, coarse;
  Lattice coarse_lattice;
  SampleCopies rough;
  int step;

  FS_INLINE void operator()(int column, int row) const {
    const int x = column * step, y = row * step;
    SampleSite site{};
    const auto is_late = [&] { return site.sample().fate == Fate::pending || site.sample().fate == Fate::glitched; };
    for (int wider = step; wider < coarse_lattice.step && wider <= SampleGrid::widest_interlace && is_late();
         wider *= 2) {
      site = {centers, x & -wider, y & -wider};
    }
    if (is_late()) {
      site = {coarse, coarse_lattice.nearest(float(x) + 0.5F, coarse.width),
              coarse_lattice.nearest(float(y) + 0.5F, coarse.height)};
    }
    rough.take(column, row, site);
  }
};

// Colours the samples of an image that lie on a lattice.
struct ShadeLattice {
  Canvas colours;
  SampleImage image;
  Lattice lattice;
  float spacing;  // Of the image's samples, in pixels of the picture.
  Shading shade;

  FS_INLINE void operator()(int x, int y) const {
    const SampleSite site{image, lattice.pixel_of(x, image.width), lattice.pixel_of(y, image.height), spacing};
    Rgba colour{0, 0, 0, 0};
    if (site.sample().fate != Fate::pending) {
      const Tint tint = shade(site);
      colour = to_rgba(shade.is_translucent ? tint.straight() : tint.light);
      colour.a = u8(greater(tint.opacity * 255 + 0.5F, 1.0F));
    }
    colours.at(x, y) = colour;
  }
};

struct PaintEscape {
  Canvas canvas;
  const EscapeSample* centers;
  const float* places;        // Of the centres and then of the extra samples, or null.
  const EscapeSample* extra;  // Whole pictures of anti-aliasing samples, one after another.
  int extra_count;
  Preview preview;
  Shading shade;
  LatticeColours rough, earlier;  // Of the preview's two pictures; with no pixels for one that is not enlarged.
  bool hides_centers;             // They are still too few to show, and would look like noise or bands.

  FS_INLINE void operator()(int x, int y) const {
    SampleSite site{{centers, canvas.width, canvas.height, nullptr, 0, places}, x, y, 1};
    const Fate fate = site.sample().fate;
    // In an interlaced picture, one with no neighbour yet has no slope, and would stand out as a dot.
    const bool is_alone =
        rough.colours.pixels != nullptr && site.image.at(lesser(x ^ 1, canvas.width - 1), y).fate == Fate::pending;
    if (hides_centers || is_alone || fate == Fate::pending || fate == Fate::glitched) {
      const Preview::Place place = preview.place_of(x, y);
      const LatticeColours smooth = place.is_earlier ? earlier : rough;
      const Rgba blend = smooth.colours.pixels != nullptr ? smooth.at(place.x, place.y) : Rgba{0, 0, 0, 0};
      if (blend.a != 0) {
        canvas.at(x, y) = blend;
        return;
      }
      site = preview.site_at(place);
    }
    Tint sum{{0, 0, 0}, 0};
    for (int plane = 0; plane <= extra_count; ++plane) {
      sum = sum + shade(site);
      site.image.samples = extra + u64(plane) * canvas.width * canvas.height;
      if (places != nullptr) site.image.places = places + u64(plane + 1) * canvas.width * canvas.height;
    }
    // An index's colour is exact, and has no gradient whose bands need hiding.
    const float threshold = shade.shade == Shade::indexed ? 0.5F : dither_threshold(x, y);
    const Tint mean = sum * (1.0F / float(extra_count + 1));
    put_pixel(canvas, x, y, shade.is_translucent ? mean.straight() : mean.light,
              shade.is_translucent ? lesser(mean.opacity, 1.0F) : 1, threshold);
  }
};

}  // namespace fieldscope
