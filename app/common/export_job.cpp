#include "app/common/export_job.h"

#include "app/common/backend_choice.h"
#include "cuda/interop.h"

namespace fieldscope {

ExportJob::ExportJob(const BackendInfo& window_backend, Work work) {
  const BackendChoice choice = window_backend.is_cpu() ? BackendChoice::cpu : BackendChoice::automatic;
  const int device = choice == BackendChoice::cpu ? 0 : cuda_device_for_gl();
  std::packaged_task<ExportWarnings(std::stop_token)> task(
      [this, choice, device, work = std::move(work)](const std::stop_token& stop) {
        ExportWarnings warnings;
        with_backend(choice, device, [&](Backend& backend) {
          const auto report = [&](double share) {
            if (stop.stop_requested()) throw Cancelled();
            progress_ = share;
          };
          const auto take_note = [&](const std::string& text) {
            const std::scoped_lock lock(note_mutex_);
            note_ = text;
          };
          warnings = work(backend, {report, take_note});
        });
        return warnings;
      });
  result_ = task.get_future();
  thread_ = std::jthread(std::move(task));
}

std::string ExportJob::note() const {
  const std::scoped_lock lock(note_mutex_);
  return note_;
}

bool ExportJob::is_done() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

}  // namespace fieldscope
