<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.casement.Casement</id>
  <name>Casement</name>
  <summary>Explore tables that are too big for a spreadsheet</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Drop a CSV, a zip of them, or an Excel, SAS or Parquet file on the window. You get a typed table to page
      through, filter, profile, append to and save. Tables can also come from S3, Azure, SQLite, PostgreSQL and Trino.
    </p>
  </description>
  <launchable type="desktop-id">casement.desktop</launchable>
  <provides>
    <binary>casement</binary>
    <binary>casement-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
