#include "cpu/analysis/cpu_analysis.h"

#include "cpu/analysis/cpu_fourier.h"

namespace fieldscope {
namespace {

class CpuAnalysis final : public AnalysisKernels {
 public:
  explicit CpuAnalysis(Workers& workers) : workers_(&workers) {}

  std::unique_ptr<FourierPlan> make_plan(FourierShape shape) override { return make_cpu_fourier(*workers_, shape); }

  void run(const AnalysisPass& pass) override {
    std::visit([&](const auto& body) { workers_->for_each_pixel(body.width(), body.height(), body); }, pass);
  }

  void run(const TallyPass& pass, Tally* total) override {
    std::visit([&](const auto& body) { tally(body, *total); }, pass);
  }

 private:
  template <class Body>
  void tally(const Body& body, Tally& total) {
    std::vector<Tally> bands(body.height());
    std::atomic<int> next = 0;
    workers_->launch([&](int) {
      with_best_instructions([&] {
        for (int band = next++; band < body.height(); band = next++) {
          Tally sum{};
          for (int x = 0; x < body.width(); ++x) sum.add(body(x, band));
          bands[band] = sum;
        }
      });
    });
    for (const Tally& band : bands) total.add(band);
  }

  Workers* workers_;
};

}  // namespace

std::unique_ptr<AnalysisKernels> make_cpu_analysis(Workers& workers) { return std::make_unique<CpuAnalysis>(workers); }

}  // namespace fieldscope
