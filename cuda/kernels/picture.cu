#include "core/export/kernels.h"
#include "core/image/kernels.h"
#include "core/overlay/kernels.h"
#include "core/picture/kernels.h"
#include "core/render/kernels.h"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

FS_RENDER_KERNELS(FS_ENTRY)
FS_OVERLAY_KERNELS(FS_ENTRY)
FS_IMAGE_KERNELS(FS_ENTRY)
FS_PICTURE_KERNELS(FS_ENTRY)
FS_EXPORT_KERNELS(FS_ENTRY)

}  // namespace fieldscope
