bni_host_module(bni_pipeline bni_generate bni_catalogue Boost::headers)
