#include "bindings/module.hpp"

namespace sudokit::bindings {

void bind_solver(nb::module_) {}

}  // namespace sudokit::bindings
