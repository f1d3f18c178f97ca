<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="16" tileheight="16" tilecount="28" columns="4">
 <image source="small.png" width="64" height="112"/>
 <tile id="0" type="berry"/>
 <tile id="4" type="beetle"/>
 <tile id="8" type="burr"/>
 <tile id="12" type="wasp"/>
 <tile id="16" type="spring"/>
 <tile id="20" type="crumble"/>
 <tile id="24" type="button"/>
</tileset>
