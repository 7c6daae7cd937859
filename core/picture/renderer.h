// Turns Scenes into pictures in short slices. The window and every command go through it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "core/analysis/analysis_status.h"
#include "core/overlay/page.h"
#include "core/picture/compositor.h"
#include "core/render/backend.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

class Analysis;
class Overlay;
struct ColourBar;

struct RenderStatus {
  std::vector<LayerStatus> layers;  // One for each layer of the scene; default values for hidden ones.
  double progress = 1;
  bool sharp = true;
  double prepare_ms = 0;  // Plans, since the last show.
  double compute_ms = 0;  // Wall-clock time in work since the last show, less waiting for plans.
  AnalysisStatus analysis;
};

class Renderer {
 public:
  static constexpr int max_side = 65'536;
  static constexpr size_t max_pixels = size_t{1} << 28;
  // One runs while the next waits, so the device never idles and a new scene waits for little.
  static constexpr size_t max_slices_in_flight = 2;

  using LayerFactory = std::function<std::unique_ptr<LayerRenderer>(const Layer&, Backend&)>;

  explicit Renderer(Backend& backend);
  Renderer(Backend& backend, LayerFactory make_layer);
  ~Renderer();

  // Cancels what the new scene outdates. Returns at once. Throws BadInput, and then keeps the scene it had.
  void show(const Scene& scene, Size size, const RenderOptions& options);
  // The same for one tile of a picture. Lines and labels lie where they do in the whole.
  void show_part(const Scene& scene, Size whole, const Box& part, const RenderOptions& options);

  // Queues slices until the picture is finished or `wall_ms` have passed; the last slices may still be running on
  // return. Returns early if there is nothing to do but wait for a plan.
  void work(double wall_ms);
  void finish();
  bool is_finished() const;

  // Whether paint would give a different picture from last time.
  bool needs_paint() const;
  // Queues painting of every pixel of `canvas`, which has the size given to show.
  void paint(Canvas canvas);
  // Paints, and brings the picture to the host.
  std::vector<Rgba> picture();
  std::vector<DeepRgba> deep_picture();
  // The finished picture without its background, as a scene with a transparent one asks. It is not premultiplied.
  template <class Pixel = Rgba>
  std::vector<Pixel> cutout();
  // The finished picture, with each layer as paths if it can give them. `notices` gets a sentence on each that has
  // become an image although it does not fill the picture.
  Page page(std::vector<std::string>& notices);
  // Of the spectrum if the scene has one, else of the top visible layer, once finished.
  std::vector<double> values();

  // Reads the spectrum at a place in the picture, if there is one, for the status.
  void probe(std::optional<PixelPoint> place);
  RenderStatus status() const;

 private:
  struct Slot {
    std::optional<LayerId> id;
    std::unique_ptr<LayerRenderer> renderer;
    size_t kind = 0;
    bool shown = false;  // Visible, and not covered by an opaque layer.
    bool finished = true;
  };

  // The layers that are shown, lowest first. It stays good while the scene keeps its layers.
  struct Stack {
    LayerRenderer* ground = nullptr;  // In place of a group, one layer that simply overwrites the picture.
    std::vector<StackedLayer> group;  // Up to the last that fills the picture, has a blend mode or is masked.
    std::vector<StackedLayer> ink;    // The rest.
    bool fills = false;               // Some layer fills the picture, so the grid lies over the group and not under it.
  };

  void match_slots(const Scene& scene);
  void start_layers(Scene scene, Size size, const RenderOptions& options);
  // Gives the next unfinished layer that can use it one slice.
  Step advance_a_layer();
  LayerRenderer* top_layer() const;
  Stack shown_stack() const;
  std::optional<ColourBar> colour_bar() const;
  std::string figure_warning() const;
  void paint_layers(Canvas canvas);
  // Has the layers and the overlay take this for the background, or the scene's own again.
  void use_matte(std::optional<Rgba> matte);
  // What `draw` puts on a canvas, premultiplied: its opacity is how little it differs between black and white.
  template <class Pixel>
  std::vector<Pixel> lifted(const std::function<void(Canvas)>& draw);

  Backend* backend_;
  LayerFactory make_layer_;
  std::unique_ptr<Overlay> overlay_;
  std::unique_ptr<Analysis> analysis_;
  Compositor compositor_;
  Scene scene_;
  Size size_;
  RenderOptions options_;
  struct Whole {
    Scene scene;
    Size size;
    Box part;
  };
  std::optional<Whole> whole_;  // If a tile is shown.
  std::vector<Slot> slots_;
  size_t next_slot_ = 0;
  std::deque<Ticket> in_flight_;
  bool painted_ = false;
  double compute_ms_ = 0;
};

// Throws BadInput if a picture of this size is past the limits.
void validate(Size size);

}  // namespace fieldscope
