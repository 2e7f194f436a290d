#pragma once

#include <QString>

#include <cstddef>
#include <cstdio>
#include <span>
#include <system_error>

namespace casement {

// Every call that differs between operating systems lives here.

/// The folder of settings, promoted tables and casuser: CASEMENT_HOME, or the user's data folder.
QString homeFolder();

bool isTerminal(std::FILE* stream);

/// Asks on the terminal, without showing what is typed.
QString askHidden(const QString& question);
int64_t physicalMemory();
/// The PEM file of the authorities that the system trusts, or nothing if it keeps them elsewhere.
QString systemCertificates();

/// Zeros that take memory once they are written. Empty on failure.
std::span<std::byte> mapMemory(size_t bytes);

/// The same in a file with no name, which the system removes when it is unmapped or the program dies. Its
/// room on the disk is claimed at once, as a full disk could not be reported later.
std::span<std::byte> mapNamelessFile(const QString& folder, size_t bytes, std::error_code& error);

void unmap(std::span<std::byte> mapping);

/// Lets the disk begin on what has been written, so that little is left to wait for at the end.
void startWriteBack(int descriptor);

/// Waits until a file is on the disk. Some disks tell only now that they are full.
std::error_code syncFile(int descriptor);

/// Waits until the names in a folder would survive a loss of power.
void syncFolder(const QString& folder);

} // namespace casement
