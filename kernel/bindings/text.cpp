#include "bindings/module.hpp"

namespace sudokit::bindings {

void bind_text(nb::module_) {}

}  // namespace sudokit::bindings
