# What tables of depots take from this pack.
gazetteers:
  # A depot that names one of these counties is grouped under its prefecture, and drawn there if it has no coordinates.
  counties: {latitude: site.lat, longitude: site.lon, outlines: jilin_counties, regions: jilin_prefectures}

# Our setting. Tiers are then bands of size, which business can shift a depot across.
depot_weights:
  size: {each: 1, together: 1}
  business: {each: 0.5, together: 1}
  figure: {each: 0.25, together: 0.25}
