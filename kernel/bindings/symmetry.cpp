#include "bindings/module.hpp"

namespace sudokit::bindings {

void bind_symmetry(nb::module_) {}

}  // namespace sudokit::bindings
