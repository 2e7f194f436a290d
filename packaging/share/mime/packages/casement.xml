<?xml version="1.0" encoding="UTF-8"?>
<!-- Types that a system may lack. Zips and other gzips stay with the archive manager. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gzip-csv">
    <comment>Gzipped CSV table</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.csv.gz"/>
    <glob pattern="*.tsv.gz"/>
  </mime-type>
  <mime-type type="application/vnd.apache.parquet">
    <comment>Parquet table</comment>
    <glob pattern="*.parquet"/>
  </mime-type>
  <mime-type type="application/vnd.apache.arrow.file">
    <comment>Arrow table</comment>
    <glob pattern="*.arrow"/>
    <glob pattern="*.feather"/>
  </mime-type>
  <mime-type type="application/x-apache-orc">
    <comment>ORC table</comment>
    <glob pattern="*.orc"/>
  </mime-type>
  <mime-type type="application/x-sas-data">
    <comment>SAS data set</comment>
    <glob pattern="*.sas7bdat"/>
  </mime-type>
  <mime-type type="application/x-sas-xport">
    <comment>SAS transport file</comment>
    <glob pattern="*.xpt"/>
  </mime-type>
  <mime-type type="application/x-stata-dta">
    <comment>Stata data set</comment>
    <glob pattern="*.dta"/>
  </mime-type>
  <mime-type type="application/x-jmp-data">
    <comment>JMP table</comment>
    <glob pattern="*.jmp"/>
  </mime-type>
</mime-info>
