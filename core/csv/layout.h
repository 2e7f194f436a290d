#pragma once

#include <QStringList>

#include <string>

namespace casement::csv {

/// How cells and rows are written. A mark of 0 is not used.
struct Dialect {
    std::string delimiter = ",";
    bool mergeDelimiters = false;
    char quote = '"';
    char escape = '\0';
    /// What a spreadsheet that took the file for another dialect added to the end of every line.
    char padding = '\0';
    bool stripBlanks = true;
    /// A space follows every delimiter, and so is no part of a cell even where blanks are kept.
    bool spaceAfterDelimiter = false;
};

/// Where the table is in a member's text, and what is not part of it.
struct Layout {
    Dialect dialect;
    /// How many fields a regular row has.
    size_t width = 1;
    /// As written: they may be empty or repeat. None if there is no header.
    QStringList names;
    /// The header's first line, to know it if it comes again.
    std::string headerLine;
    int64_t titleLines = 0;
    int headerRows = 0;
    size_t dataOffset = 0;
    int64_t firstDataLine = 1;

    char comment = '#';
    /// The user named the comment character, so even a line that could be a row is a comment.
    bool commentChosen = false;
    bool skipFooter = true;
};

} // namespace casement::csv
