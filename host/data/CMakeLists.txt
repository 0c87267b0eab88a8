bni_host_module(bni_models)
