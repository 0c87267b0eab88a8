bni_host_module(bni_cli bni_models bni_pipeline nlohmann_json::nlohmann_json)
