// The kernels that transform and profile layers.
#pragma once

#include "core/analysis/pixel/paint_spectrum.h"
#include "core/analysis/pixel/spectrum.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_ANALYSIS_KERNELS(X)                                 \
  X(analysis_gather_floats, PixelBand<GatherValues<float>>)    \
  X(analysis_gather_doubles, PixelBand<GatherValues<double>>)  \
  X(analysis_paint, PixelBand<PaintSpectrum>)                  \
  X(analysis_line, PixelBand<SampleLine>)                      \
  X(analysis_survey, TallyJob<SurveyValues>)                   \
  X(analysis_centre_floats, TallyJob<CentreMagnitudes<float>>) \
  X(analysis_centre_doubles, TallyJob<CentreMagnitudes<double>>)
FS_ANALYSIS_KERNELS(FS_DECLARE_KERNEL)

template <class Body>
void run_analysis(Backend& backend, const Body& body) {
  constexpr int fetches = 4;
  for_each_pixel(backend, body.width(), body.height(), body, fetches);
}

template <class Body>
void run_tally(Backend& backend, const Body& body, Tally* total) {
  using Job = TallyJob<Body>;
  backend.launch(kernel_for<Job>(),
                 {divide_up<u32>(body.width(), Job::block_width), Job::block_width,
                  divide_up<u32>(body.height(), Job::block_height), Job::block_height},
                 Job{body, total});
}

}  // namespace fieldscope
