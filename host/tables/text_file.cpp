#include "tables/text_file.hpp"

namespace bni {

std::string as_text(std::string content, const Path& path) {
    if (content.starts_with("PK\x03\x04") || content.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError(path,
                         "this is an Excel workbook (.xlsx, .xls) or another archive. Save the "
                         "sheet as text with File > Save As > CSV UTF-8, or unpack the archive");
    }
    if (content.starts_with("\x89HDF")) {
        throw InputError(path,
                         "this is an HDF5 file (.h5ad, .h5, .loom). Convert it to CSV in Python: "
                         "anndata.read_h5ad(FILE).to_df().T.to_csv('expression.csv')");
    }
    if (content.find('\0') != std::string::npos) {
        throw InputError(path,
                         "this is not UTF-8 text. Save it as UTF-8; in Excel that is CSV UTF-8");
    }
    if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
    return content;
}

}  // namespace bni
