#include "bindings/module.hpp"

namespace sudokit::bindings {

void bind_grids(nb::module_) {}

}  // namespace sudokit::bindings
