# Sanitisers reserve terabytes of address space, and run several times slower.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(caps [["--cpu=60"]])
else()
  set(caps [["--cpu=5","--as=536870912"]])
endif()
target_compile_definitions(test_host_limits PRIVATE BNI_PRLIMIT_CAPS=${caps})
